#pragma once

#include <string>

#include "atlas/error.hpp"

namespace atlas {

/// The `name`s of `items`, with commas between them.
template <typename Items>
std::string namesOf(const Items& items) {
  std::string names;
  for (const auto& item : items) names.append(names.empty() ? "" : ", ").append(item.name);
  return names;
}

}  // namespace atlas
