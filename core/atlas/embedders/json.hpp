#pragma once

#include <functional>
#include <nlohmann/json.hpp>

#include "atlas/error.hpp"

namespace atlas {

using ReadJson = std::function<void(const nlohmann::json&)>;

/// Blames the file for whatever is missing from it or of the wrong type.
inline void readJson(std::string_view file, std::string_view text, const ReadJson& use) {
  try {
    use(nlohmann::json::parse(text));
  } catch (const nlohmann::json::exception& error) {
    fail(file, " is damaged: ", error.what());
  }
}

}  // namespace atlas
