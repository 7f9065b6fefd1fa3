#include <nlohmann/json.hpp>

#include "../output.hpp"
#include "atlas/files/files.hpp"
#include "locks.hpp"

namespace atlas::cli {
namespace {

uint16_t idIn(const Json& value) {
  if (!value.is_number_unsigned() || value > UINT16_MAX)
    fail("an id must be a whole number from 0 to 65535");
  return value.get<uint16_t>();
}

std::string nameIn(const Json& value) {
  if (!value.is_string())
    fail("expected the name of a class, in quotes, and found a ", value.type_name());
  return value.get<std::string>();
}

template <typename Read>
auto listIn(const Json& value, const std::string& key, const Read& read) {
  if (!value.is_array()) fail("'", key, "' must be a list");
  std::vector<decltype(read(value))> items;
  for (const Json& item : value) items.push_back(read(item));
  return items;
}

template <typename Member>
locks::Outline::Level<Member> levelIn(const Json& value, Member (*read)(const Json&)) {
  if (!value.is_object()) fail("a level must be an object that lists each class's ids or parts");
  locks::Outline::Level<Member> level;
  for (const auto& [name, members] : value.items())
    level.emplace_back(name, listIn(members, name, read));
  return level;
}

std::pair<std::string, std::string> twinsIn(const Json& value) {
  if (!value.is_array() || value.size() != 2) fail("'mirror' must be a list of pairs of names");
  return {nameIn(value[0]), nameIn(value[1])};
}

locks::Outline outlineIn(const Json& json) {
  if (!json.contains("levels") || !json["levels"].is_array() || json["levels"].empty()) {
    fail("a hierarchy must be an object with a list of 'levels'");
  }
  locks::Outline outline;
  for (const auto& [key, value] : json.items()) {
    if (key == "levels") {
      outline.finest = levelIn(value[0], idIn);
      for (size_t i = 1; i < value.size(); ++i) outline.wholes.push_back(levelIn(value[i], nameIn));
    } else if (key == "ignore") {
      outline.ignore = listIn(value, key, idIn);
    } else if (key == "mirror") {
      outline.mirror = listIn(value, key, twinsIn);
    } else if (key == "background") {
      outline.background = listIn(value, key, nameIn);
    } else if (key == "recolour") {
      outline.recolour = listIn(value, key, nameIn);
    } else {
      fail("there is no key '", key, "': expected levels, ignore, mirror, background, recolour");
    }
  }
  return outline;
}

}  // namespace

locks::Hierarchy readHierarchy(const std::filesystem::path& file) {
  const Bytes bytes = readBytes(file, fileSize(file, 1));
  return about(file, [&] {
    const auto shallow = [](int depth, Json::parse_event_t, const Json&) {
      if (depth > 8) fail("is nested more deeply than a hierarchy");
      return true;
    };
    try {
      return locks::Hierarchy(
          outlineIn(Json::parse(std::string(bytes.begin(), bytes.end()), shallow)));
    } catch (const Json::exception& error) {
      const std::string_view message = error.what();
      fail("is not JSON in UTF-8:", message.substr(message.find(']') + 1));
    }
  });
}

}  // namespace atlas::cli
