#include "atlas/locks/hierarchy.hpp"

#include <algorithm>
#include <numeric>

#include "atlas/error.hpp"

namespace atlas::locks {
namespace {

constexpr size_t kMostLevels = 8;
constexpr size_t kLongestName = 256;

std::array<uint8_t, 3> colourOf(size_t finest) {
  constexpr std::array<uint32_t, 12> kFirst{0x33404D, 0xF2C9A1, 0x7C3FB5, 0xC29BF0,
                                            0x2563B8, 0x6CC4EE, 0x3F9B57, 0xD9362B,
                                            0x5A1020, 0xF58AB9, 0xC07F1A, 0x1FB5A6};
  const uint32_t rgb =
      finest < kFirst.size() ? kFirst[finest] : static_cast<uint32_t>(finest) * 0x9E3779B1U >> 8U;
  return {static_cast<uint8_t>(rgb >> 16U), static_cast<uint8_t>(rgb >> 8U),
          static_cast<uint8_t>(rgb)};
}

/// An outline in a file: a list is its count and its items, and a pair its two halves.
struct OutlineCodec {
  static void write(Writer& out, uint16_t id) { out.u32(id); }
  static void write(Writer& out, const std::string& text) { out.text(text); }
  template <typename A, typename B>
  static void write(Writer& out, const std::pair<A, B>& pair) {
    write(out, pair.first);
    write(out, pair.second);
  }
  template <typename T>
  static void write(Writer& out, const std::vector<T>& list) {
    out.u32(list.size());
    for (const T& item : list) write(out, item);
  }

  static void read(Reader& in, uint16_t& id) { id = static_cast<uint16_t>(in.u32(UINT16_MAX)); }
  static void read(Reader& in, std::string& text) { text = in.text(); }
  template <typename A, typename B>
  static void read(Reader& in, std::pair<A, B>& pair) {
    read(in, pair.first);
    read(in, pair.second);
  }
  template <typename T>
  static void read(Reader& in, std::vector<T>& list) {
    for (size_t left = in.count(); left > 0; --left) read(in, list.emplace_back());
  }
};

template <typename AnyOutline, typename Visit>
void eachField(AnyOutline& outline, const Visit& visit) {
  visit(outline.finest);
  visit(outline.wholes);
  visit(outline.ignore);
  visit(outline.mirror);
  visit(outline.background);
  visit(outline.recolour);
}

}  // namespace

Hierarchy::Hierarchy(const Outline& outline) : outline_(outline), levels_(1) {
  if (outline.wholes.empty() || outline.wholes.size() >= kMostLevels) {
    fail("a hierarchy needs from 2 to ", kMostLevels, " levels");
  }
  if (outline.finest.empty()) fail("level 1 of the hierarchy has no class");
  for (const auto& [name, ids] : outline.finest) {
    const auto index = static_cast<uint8_t>(freedoms_.size());
    addClass(name);
    levels_[0].back().colour = colourOf(index);
    freedoms_.push_back({index});
    for (const uint16_t id : ids) addId(id, index);
  }
  for (const uint16_t id : outline.ignore) addId(id, kIgnored);
  for (const auto& wholes : outline.wholes) addWholes(wholes);
  for (const auto& [one, other] : outline.mirror) {
    const uint8_t a = find(0, one);
    const uint8_t b = find(0, other);
    if (freedoms_[a].mirrored != a || freedoms_[b].mirrored != b) {
      fail("'", one, "' or '", other, "' has two mirror images");
    }
    std::swap(freedoms_[a].mirrored, freedoms_[b].mirrored);
  }
  for (const std::string& name : outline.background) freedoms_[find(0, name)].background = true;
  for (const std::string& name : outline.recolour) freedoms_[find(0, name)].recolour = true;
}

void Hierarchy::addClass(const std::string& name) {
  std::vector<Class>& level = levels_.back();
  if (name.empty() || name.size() > kLongestName)
    fail("a class's name needs from 1 to ", kLongestName, " bytes");
  if (level.size() == kIgnored) fail("level ", levels(), " has more than ", +kIgnored, " classes");
  if (std::ranges::find(level, name, &Class::name) != level.end()) {
    fail("level ", levels(), " has two classes named '", name, "'");
  }
  level.push_back({name, kIgnored});
}

void Hierarchy::addId(uint16_t id, uint8_t finest) {
  if (!ids_.emplace(id, finest).second)
    fail("the hierarchy is not a tree: it lists id ", id, " twice");
}

void Hierarchy::addWholes(const Outline::Level<std::string>& wholes) {
  const size_t below = levels() - 1;
  levels_.emplace_back();
  for (const auto& [name, parts] : wholes) {
    addClass(name);
    if (parts.empty()) fail("'", name, "' on level ", levels(), " has no parts");
    for (const std::string& part : parts) {
      uint8_t& whole = levels_[below][find(below, part)].whole;
      if (whole != kIgnored) {
        fail("the hierarchy is not a tree: '", part, "' on level ", below + 1,
             " is a part of both '", levels_.back()[whole].name, "' and '", name, "'");
      }
      whole = static_cast<uint8_t>(levels_.back().size() - 1);
    }
    levels_.back().back().colour = levels_[below][find(below, parts[0])].colour;
  }
  for (const Class& part : levels_[below]) {
    if (part.whole == kIgnored) {
      fail("the hierarchy is not a tree: '", part.name, "' on level ", below + 1,
           " is a part of no whole");
    }
  }
}

uint8_t Hierarchy::find(size_t level, const std::string& name) const {
  const auto found = std::ranges::find(levels_[level], name, &Class::name);
  if (found == levels_[level].end())
    fail("level ", level + 1, " of the hierarchy has no class '", name, "'");
  return static_cast<uint8_t>(found - levels_[level].begin());
}

Hierarchy Hierarchy::faces() {
  Outline outline;
  outline.finest = {{"background", {0, 12, 15}},
                    {"skin", {1, 7, 8, 14}},
                    {"left eyebrow", {6}},
                    {"right eyebrow", {5}},
                    {"left eye", {4}},
                    {"right eye", {3}},
                    {"nose", {2}},
                    {"upper lip", {10}},
                    {"inner mouth", {9}},
                    {"lower lip", {11}},
                    {"hair", {13}}};
  const auto whole = [](const char* name, std::vector<std::string> parts = {}) {
    if (parts.empty()) parts.emplace_back(name);
    return std::pair<std::string, std::vector<std::string>>(name, std::move(parts));
  };
  outline.wholes = {
      {whole("background"), whole("skin"), whole("eyebrows", {"left eyebrow", "right eyebrow"}),
       whole("eyes", {"left eye", "right eye"}), whole("nose"),
       whole("mouth", {"upper lip", "inner mouth", "lower lip"}), whole("hair")},
      {whole("background"), whole("skin"), whole("upper face", {"eyes", "eyebrows"}),
       whole("mid face", {"mouth", "nose"}), whole("hair")},
      {whole("background"), whole("face", {"skin", "upper face", "mid face"}), whole("hair")},
      {whole("background"), whole("face", {"face", "hair"})}};
  outline.ignore = {16, 17, 18, 255};
  outline.mirror = {{"left eyebrow", "right eyebrow"}, {"left eye", "right eye"}};
  outline.background = {"background"};
  outline.recolour = {"hair"};
  return Hierarchy(outline);
}

uint8_t Hierarchy::classOf(uint16_t id) const {
  const auto found = ids_.find(id);
  if (found == ids_.end()) fail("the segmentation has id ", id, ", which the hierarchy lacks");
  return found->second;
}

std::vector<uint8_t> Hierarchy::lifted(std::vector<uint8_t> finest, size_t level) const {
  for (uint8_t& label : finest) {
    for (size_t below = 0; below < level && label != kIgnored; ++below)
      label = levels_[below][label].whole;
  }
  return finest;
}

std::vector<uint8_t> Hierarchy::wholesOn(size_t level) const {
  std::vector<uint8_t> finest(levels_[0].size());
  std::iota(finest.begin(), finest.end(), 0);
  return lifted(std::move(finest), level);
}

std::vector<uint8_t> Hierarchy::mirrored(size_t level) const {
  std::vector<uint8_t> twins(levels_[level].size());
  for (size_t finest = 0; finest < freedoms_.size(); ++finest) {
    const std::vector<uint8_t> pair =
        lifted({static_cast<uint8_t>(finest), freedoms_[finest].mirrored}, level);
    twins[pair[0]] = pair[1];
  }
  return twins;
}

void Hierarchy::write(Writer& out) const {
  eachField(outline_, [&](const auto& field) { OutlineCodec::write(out, field); });
}

Hierarchy Hierarchy::read(Reader& in) {
  Outline outline;
  eachField(outline, [&](auto& field) { OutlineCodec::read(in, field); });
  return Hierarchy(outline);
}

}  // namespace atlas::locks
