#include "atlas/neuron/index.hpp"

#include <algorithm>
#include <cmath>

#include "atlas/math/kernels.hpp"
#include "atlas/math/threads.hpp"

namespace atlas {
namespace {

// The correlation of two pages' means. Shuffled worlds have about 0, and turned ones over 0.8.
constexpr float kAlike = 0.3F;

void layOutFrames(const Page& page, size_t inputSize, Matrix& frames) {
  Rows starts;
  size_t width = 0;
  for (const Entry& entry : page.entries()) {
    starts.push_back(width);
    width += entry.chart()->frame().rows();
  }
  frames.reshape(inputSize, width);
  parallelRuns(inputSize, inputSize, [&](size_t first, size_t count) {
    for (size_t i = 0; i < starts.size(); ++i) {
      const ConstView frame = page.entries()[i].chart()->frame();
      transpose(frame.colRange(first, count),
                frames.view().rowRange(first, count).colRange(starts[i], frame.rows()));
    }
  });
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
    Leaf& leaf = leaves_[i];
    if (leaf.revision == pages_[i]->revision()) continue;
    layOutFrames(*pages_[i], atlas.settings.inputSize, leaf.frames);
    leaf.look = lookOf(*pages_[i], atlas.settings.inputSize);
    leaf.revision = pages_[i]->revision();
  }
}

void Index::refreshPages(const Atlas& atlas) {
  const std::scoped_lock lock(refreshing_);
  list(atlas, nullptr);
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
}

bool Index::bearsOn(size_t other, size_t page) const {
  const auto lacked = [&](const Entry& entry) {
    return pages_[page]->find(entry.label()) == nullptr;
  };
  return other == page || dot(leaves_[other].look, leaves_[page].look) > kAlike ||
         std::ranges::any_of(pages_[other]->entries(), lacked);
}

}  // namespace atlas
