#include "atlas/memory/atlas.hpp"

#include <algorithm>
#include <set>

#include "atlas/error.hpp"
#include "atlas/format/reader.hpp"
#include "atlas/format/writer.hpp"
#include "atlas/limits.hpp"

namespace atlas {
namespace {

void checkPageCount(size_t count) {
  if (count > kMostPages) fail("a neuron holds at most ", kMostPages, " pages, not ", count);
}

}  // namespace

size_t Atlas::addPage() {
  checkPageCount(pages->size() + 1);
  pages.edit().emplace_back();
  return pages->size() - 1;
}

void Atlas::removePage(size_t index) {
  std::vector<Page>& all = pages.edit();
  all.erase(all.begin() + static_cast<ptrdiff_t>(index));
  if (current >= index && current > 0) --current;
}

void Atlas::merge(const Atlas& other) {
  const std::vector<Label> numbers = addLabels(other.labels->texts());
  checkPageCount(pages->size() + other.pages->size());
  for (const Page& each : *other.pages) pages.edit().emplace_back(each).relabel(numbers);
  covariance.edit().merge(*other.covariance);
}

void Atlas::joinLabels(Label from, Label into) {
  for (size_t index = 0, count = pages->size(); index < count; ++index) {
    const Entry* found = page(index).find(from);
    if (found == nullptr) continue;
    Entry entry = *found;
    entry.relabel(into);
    const size_t home = page(index).find(into) == nullptr ? index : addPage();
    pages.edit()[index].forget(from);
    pages.edit()[home].insert(std::move(entry));
  }
}

std::optional<size_t> Atlas::pageWith(Label label) const {
  for (size_t after = pages->size(); after > 0; --after) {
    if (page(after - 1).find(label) != nullptr) return after - 1;
  }
  return std::nullopt;
}

std::vector<bool> Atlas::labelsOnPages() const {
  std::vector<bool> used(labels->size());
  for (const Page& each : *pages) {
    for (const Entry& entry : each.entries()) used[entry.label()] = true;
  }
  return used;
}

std::vector<Label> Atlas::addLabels(std::span<const std::string> texts) {
  std::vector<Label> numbers;
  numbers.reserve(texts.size());
  for (const std::string& text : texts) {
    const std::optional<Label> known = labels->find(text);
    numbers.push_back(known ? *known : labels.edit().add(text));
  }
  Labels::checkCount(labels->size());
  return numbers;
}

std::vector<Label> Atlas::dropUnusedLabels(std::span<const Label> waiting) {
  std::vector<bool> used = labelsOnPages();
  for (const Label label : waiting) used[label] = true;
  if (std::count(used.begin(), used.end(), false) == 0) return {};
  Labels kept;
  std::vector<Label> renumbered(used.size());
  for (Label label = 0; label < used.size(); ++label) {
    if (used[label]) renumbered[label] = kept.add(labels->texts()[label]);
  }
  labels = CopyOnWrite(std::move(kept));
  for (Page& each : pages.edit()) each.relabel(renumbered);
  return renumbered;
}

void Atlas::learn(size_t page, const Batch& batch, const std::vector<Nearest>& nearest) {
  if (sharesCovariance) covariance.edit().observe(this->page(page), batch);
  pages.edit()[page].learn(shape, batch, nearest);
}

bool Atlas::hasRoomFor(size_t entries) const {
  if (!mostEntries) return true;
  for (const Page& each : *pages) entries += each.entries().size();
  const std::vector<bool> used = labelsOnPages();
  return entries + static_cast<size_t>(std::count(used.begin(), used.end(), false)) <= *mostEntries;
}

bool Atlas::hasRoomForPage(std::span<const Label> wanted) const {
  const std::set<Label> distinct(wanted.begin(), wanted.end());
  const auto onSomePage = [this](Label label) { return pageWith(label).has_value(); };
  return pages->size() < kMostPages && hasRoomFor(std::ranges::count_if(distinct, onSomePage));
}

void Atlas::writePages(Writer& out) const {
  out.u32(pages->size());
  out.u32(current);
  for (const Page& each : *pages) each.write(out);
}

void Atlas::readPages(Reader& in) {
  const size_t count = in.count(kMostPages);
  current = in.u32(std::max<size_t>(count, 1) - 1);
  while (pages->size() < count) pages.edit().push_back(Page::read(in, shape, labels->size()));
}

}  // namespace atlas
