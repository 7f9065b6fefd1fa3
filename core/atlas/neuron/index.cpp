#include "atlas/neuron/index.hpp"

#include <algorithm>
#include <cmath>

#include "atlas/math/kernels.hpp"
#include "atlas/math/threads.hpp"

namespace atlas {
namespace {

// The correlation of two pages' means. Shuffled worlds have about 0, and turned ones over 0.8.
constexpr float kAlike = 0.3F;
constexpr size_t kMostAlikePages = 1;

/// Makes a matrix with a column for each row of the page's frames: write(frame, its columns).
template <typename Write>
Matrix sideBySide(const Page& page, size_t rows, const Write& write) {
  size_t width = 0;
  for (const Entry& entry : page.entries()) width += entry.chart()->frame().rows();
  Matrix all = Matrix::uninitialized(rows, width);
  for (size_t first = 0; const Entry& entry : page.entries()) {
    const ConstView frame = entry.chart()->frame();
    write(frame, all.view().colRange(first, frame.rows()));
    first += frame.rows();
  }
  return all;
}

std::vector<float> lookOf(const Page& page, size_t inputSize) {
  std::vector<float> look(inputSize);
  for (const Entry& entry : page.entries()) addScaled(look, 1, entry.chart()->mean());
  const float level =
      std::accumulate(look.begin(), look.end(), 0.0F) / static_cast<float>(inputSize);
  for (float& value : look) value -= level;
  const float length = std::sqrt(squaredNorm(look));
  scale(look, length > 1e-15F ? 1 / length : 0, look);
  return look;
}

}  // namespace

Index& Index::operator=(const Index& other) {
  if (this != &other) dropDraft();  // The rest goes by revisions, and mends itself.
  return *this;
}

void Index::list(const Atlas& atlas, const Page* draft) {
  std::vector<const Page*> pages;
  pages.reserve(atlas.pages.size() + 1);
  for (const Page& page : atlas.pages) pages.push_back(&page);
  if (draft != nullptr) pages.push_back(draft);
  if (pages != pages_) pages_ = std::move(pages);  // Another thread may be reading an equal list.
  if (leaves_.size() != pages_.size()) leaves_.resize(pages_.size());
  for (size_t i = 0; i < pages_.size() && atlas.settings.charts; ++i) {
    if (leaves_[i].revision == pages_[i]->revision()) continue;
    leaves_[i] = {pages_[i]->revision(), lookOf(*pages_[i], atlas.settings.features()), {}};
  }
}

void Index::refreshPages(const Atlas& atlas) {
  const std::scoped_lock lock(refreshing_);
  list(atlas, nullptr);
  answering_ = false;
}

void Index::refreshAll(const Atlas& atlas, const Batch& waiting) {
  const std::scoped_lock lock(refreshing_);
  if (!draft_ && waiting.size() > 0) {
    Page draft;
    draft.learn(atlas.settings, waiting, {});
    draft_ = std::move(draft);
  }
  list(atlas, draft_ ? &*draft_ : nullptr);
  shortlist_.refresh(atlas.settings, pages_);
  if (atlas.settings.shared) discriminate(atlas, waiting);
  for (size_t i = 0; i < pages_.size() && atlas.settings.charts; ++i) {
    if (leaves_[i].frames.rows() > 0) continue;
    leaves_[i].frames = sideBySide(*pages_[i], atlas.settings.features(), transpose);
  }
  if (!answering_) answering_ = true;  // Another thread may be reading it.
}

void Index::discriminate(const Atlas& atlas, const Batch& waiting) {
  if (std::ranges::equal(discriminated_, pages_, {}, {}, &Page::revision)) return;
  SharedCovariance all = atlas.shared;
  all.observe(Page(), waiting);
  discriminant_ = std::move(all).discriminantOf(pages_);
  discriminated_.resize(pages_.size());
  std::ranges::transform(pages_, discriminated_.begin(), &Page::revision);
}

Matrix Index::products(size_t page, ConstView images) const {
  if (answering_) return product(images, leaves_[page].frames);
  return sideBySide(*pages_[page], images.rows(),
                    [&](ConstView frame, View out) { multiplyTransposed(images, frame, out); });
}

Rows Index::pagesBearingOn(size_t page) const {
  std::vector<float> likeness(pages_.size());
  for (size_t i = 0; i < pages_.size(); ++i) likeness[i] = dot(leaves_[i].look, leaves_[page].look);
  Rows chosen =
      rowsWhere(pages_.size(), [&](size_t i) { return i != page && likeness[i] > kAlike; });
  std::ranges::sort(chosen, {}, [&](size_t i) { return std::pair(-likeness[i], i); });
  chosen.resize(std::min(chosen.size(), kMostAlikePages));
  chosen.push_back(page);

  const auto lacked = [&](const Entry& entry) {
    return std::ranges::none_of(
        chosen, [&](size_t i) { return pages_[i]->find(entry.label()) != nullptr; });
  };
  for (size_t other = pages_.size(); other-- > 0;) {
    if (std::ranges::any_of(pages_[other]->entries(), lacked)) chosen.push_back(other);
  }
  return chosen;
}

}  // namespace atlas
