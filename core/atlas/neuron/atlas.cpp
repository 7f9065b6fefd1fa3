#include "atlas/neuron/atlas.hpp"

#include <algorithm>
#include <set>

#include "atlas/error.hpp"

namespace atlas {

std::optional<Label> Labels::find(const std::string& text) const {
  const auto found = indices_.find(text);
  return found == indices_.end() ? std::nullopt : std::optional(found->second);
}

Label Labels::at(const std::string& text) const {
  const std::optional<Label> label = find(text);
  if (!label) fail("the neuron knows no label \"", text, "\"");
  return *label;
}

Label Labels::add(const std::string& text) {
  const auto [place, added] = indices_.try_emplace(text, static_cast<Label>(size()));
  if (added) texts_.push_back(text);
  return place->second;
}

void Labels::rename(Label label, const std::string& text) {
  check(text);
  if (find(text).value_or(label) != label) fail("the neuron already has a label \"", text, "\"");
  indices_.erase(texts_[label]);
  indices_[texts_[label] = text] = label;
}

void Labels::check(const std::string& text) {
  if (text.empty()) fail("a label is missing: its text is empty");
  if (text.size() > kMostLabelBytes) fail("a label is longer than ", kMostLabelBytes, " bytes");
}

void Labels::checkCount(size_t count) {
  if (count > kMostLabels) fail("a neuron holds at most ", kMostLabels, " labels, not ", count);
}

void Atlas::checkPageCount(size_t count) {
  if (count > kMostPages) fail("a neuron holds at most ", kMostPages, " pages, not ", count);
}

void Atlas::fork() {
  pages.emplace_back();
  current = pages.size() - 1;
}

std::optional<size_t> Atlas::pageWith(Label label) const {
  for (size_t after = pages.size(); after > 0; --after) {
    if (pages[after - 1].find(label) != nullptr) return after - 1;
  }
  return std::nullopt;
}

bool Atlas::hasRoomFor(size_t entries) const {
  if (settings.budget == 0) return true;
  for (const Page& each : pages) entries += each.entries().size();
  for (Label label = 0; label < labels.size(); ++label) entries += pageWith(label) ? 0 : 1;
  return entries <= (settings.budget - settings.fixedFloats()) / settings.floatsPerClass();
}

bool Atlas::hasRoomForPage(std::span<const Label> wanted) const {
  const std::set<Label> distinct(wanted.begin(), wanted.end());
  return pages.size() < kMostPages &&
         hasRoomFor(
             std::ranges::count_if(distinct, [this](Label l) { return pageWith(l).has_value(); }));
}

void Atlas::dropUnusedLabels(std::span<Label> waiting) {
  Labels kept;
  std::vector<Label> renumbered(labels.size());
  for (Label label = 0; label < labels.size(); ++label) {
    if (pageWith(label) || std::ranges::count(waiting, label) > 0) {
      renumbered[label] = kept.add(labels.texts()[label]);
    }
  }
  if (kept.size() == labels.size()) return;
  labels = std::move(kept);
  for (Page& each : pages) each.relabel(renumbered);
  for (Label& label : waiting) label = renumbered[label];
}

void Atlas::write(Writer& out) const {
  settings.write(out);
  out.u32(labels.size());
  for (const std::string& text : labels.texts()) out.text(text);
  out.u32(pages.size());
  out.u32(current);
  for (const Page& each : pages) each.write(out);
  if (settings.shared) shared.write(out);
}

Atlas Atlas::read(Reader& in) {
  Atlas atlas{Settings::read(in), {}, {}};
  for (size_t count = in.count(kMostLabels), label = 0; label < count; ++label) {
    const std::string text = in.text();
    Labels::check(text);
    Reader::require(atlas.labels.add(text) == label);
  }
  const size_t count = in.count(kMostPages);
  atlas.current = in.u32(std::max<size_t>(count, 1) - 1);
  while (atlas.pages.size() < count) {
    atlas.pages.push_back(Page::read(in, atlas.settings, atlas.labels.size()));
  }
  if (atlas.settings.shared) {
    atlas.shared.read(in, atlas.settings.features());
    const auto blank = [](const Page& each) { return each.entries().empty(); };
    Reader::require((atlas.shared.floats() == 0) == std::ranges::all_of(atlas.pages, blank));
  }
  return atlas;
}

}  // namespace atlas
