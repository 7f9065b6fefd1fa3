#pragma once

#include <algorithm>
#include <string>
#include <vector>

#include "atlas/error.hpp"

namespace atlas {

/// The `name`s of `items`, with commas or the like between them.
template <typename Items>
std::string namesOf(const Items& items, const char* between = ", ") {
  std::string names;
  for (const auto& item : items) names.append(names.empty() ? "" : between).append(item.name);
  return names;
}

/// Those of a list such as "one|other".
inline std::vector<std::string> wordsOf(std::string_view list) {
  std::vector<std::string> words;
  while (!list.empty()) {
    words.emplace_back(list.substr(0, list.find('|')));
    list.remove_prefix(std::min(words.back().size() + 1, list.size()));
  }
  return words;
}

inline bool lists(std::string_view list, std::string_view word) {
  for (size_t at = 0, end = 0; at < list.size(); at = end + 1) {
    end = std::min(list.find('|', at), list.size());
    if (list.substr(at, end - at) == word) return true;
  }
  return false;
}

}  // namespace atlas
