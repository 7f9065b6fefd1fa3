#include "atlas/following/meanings.hpp"

#include <algorithm>
#include <bit>

#include "atlas/format/reader.hpp"
#include "atlas/format/writer.hpp"

namespace atlas {
namespace {

// A meaning with fewer examples was a false start.
constexpr uint64_t kExamplesWorthKeeping = 400;

}  // namespace

Excerpt::Excerpt(const Atlas& whole, Rows chosen) : atlas(whole), pages(std::move(chosen)) {
  atlas.pages = decltype(atlas.pages)(pick(*whole.pages, pages));
  atlas.current = 0;
  atlas.dropUnusedLabels({});
  for (const std::string& text : atlas.labels->texts()) labels.push_back(whole.labels->at(text));
}

size_t Meanings::of(size_t page) const {
  const auto holds = [page](const Meaning& each) {
    return std::ranges::binary_search(each.pages, page);
  };
  return std::ranges::find_if(all_, holds) - all_.begin();
}

uint64_t Meanings::examplesOf(size_t meaning, const Atlas& atlas) const {
  uint64_t examples = 0;
  for (const size_t page : pages(meaning)) examples += atlas.page(page).examples();
  return examples;
}

bool Meanings::isTuned(size_t meaning, const Atlas& atlas) const {
  return atlas.shape.space == LandmarkSpace::table && examplesOf(meaning, atlas) > 0;
}

size_t Meanings::mostExpendable(const Atlas& atlas) const {
  for (size_t meaning = size() - 1; meaning > 0; --meaning) {
    if (examplesOf(meaning, atlas) < kExamplesWorthKeeping) return meaning;
  }
  return size() - 1;
}

void Meanings::speak(size_t meaning) {
  const auto place = all_.begin() + static_cast<ptrdiff_t>(meaning);
  std::rotate(all_.begin(), place, place + 1);
}

void Meanings::removePage(size_t page) {
  const size_t meaning = of(page);
  std::erase(all_[meaning].pages, page);
  if (pages(meaning).empty() && size() > 1) {
    all_.erase(all_.begin() + static_cast<ptrdiff_t>(meaning));
  }
  for (Meaning& each : all_) {
    for (size_t& later : each.pages) later -= later > page ? 1 : 0;
  }
}

void Meanings::merge(const Meanings& other, size_t ownPages) {
  for (size_t meaning = 0; meaning < other.size(); ++meaning) {
    Rows& pages = (meaning == 0 ? all_.front() : all_.emplace_back()).pages;
    for (const size_t page : other.pages(meaning)) pages.push_back(ownPages + page);
  }
}

void Meanings::join(const Atlas& atlas, Label from, Label into) {
  for (size_t page = 0, added = atlas.pages->size(); page < atlas.pages->size(); ++page) {
    const Page& each = atlas.page(page);
    if (each.find(from) != nullptr && each.find(into) != nullptr) add(added++, of(page));
  }
}

void Meanings::refit(const Atlas& atlas, size_t meaning) {
  if (isTuned(meaning, atlas)) all_[meaning].table.reset(Excerpt(atlas, pages(meaning)).atlas);
}

void Meanings::grow(const Atlas& atlas, size_t examples) {
  // Tuning costs as much as thousands of answers, so it waits until the examples have doubled.
  const uint64_t now = examplesOf(0, atlas);
  if (std::bit_width(now) > std::bit_width(now - examples)) return refit(atlas, 0);
  all_.front().table.keepTuning();
}

void Meanings::write(Writer& out, const Atlas& atlas) const {
  for (size_t page = 0; page < atlas.pages->size(); ++page) out.u32(of(page));
  for (size_t meaning = 0; meaning < size(); ++meaning) {
    if (isTuned(meaning, atlas)) table(meaning).write(out);
  }
}

void Meanings::read(Reader& in, const Atlas& atlas) {
  for (size_t page = 0; page < atlas.pages->size(); ++page) {
    const size_t meaning = in.u32(atlas.pages->size() - 1);
    all_.resize(std::max(size(), meaning + 1));
    add(page, meaning);
  }
  if (atlas.pages->empty()) return;
  Reader::require(of(atlas.current) == 0);
  for (size_t meaning = 0; meaning < size(); ++meaning) {
    Reader::require(!pages(meaning).empty());
    refit(atlas, meaning);
    if (isTuned(meaning, atlas)) all_[meaning].table.read(in);
  }
}

}  // namespace atlas
