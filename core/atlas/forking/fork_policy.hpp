#pragma once

#include "atlas/memory/atlas.hpp"

namespace atlas {

/// Examples whose page has been decided.
struct Lesson {
  size_t page = 0;
  Batch batch;
  /// Each row's nearest landmark in its own class, if deciding found it: k-means needs the same.
  std::vector<Nearest> nearest{};
  /// Set if it is to count towards the page's usual familiarity.
  std::optional<float> familiarity{};
};

struct Decision {
  /// Its `page` is the one to open. One past the last asks for a new page.
  Step step;
  std::vector<Lesson> lessons{};

  Decision with(Lesson lesson) && {
    lessons.push_back(std::move(lesson));
    return std::move(*this);
  }
};

/// A rule that turns a stream into lessons. It only reads the atlas: the model carries out each
/// decision, and then asks for the next. By default it never forks.
class ForkPolicy {
 public:
  virtual ~ForkPolicy() = default;

  /// The most examples that it lets wait, and so the most that it wants in one `add`. At 0 it
  /// decides on each batch as it comes.
  virtual size_t window() const { return kWindowSize; }
  virtual void add(Batch batch, ExampleQueue& waiting) { waiting.pushBack(std::move(batch)); }
  /// Nothing if it needs more examples first. With `last`, no more will come.
  virtual std::optional<Decision> decide(const Atlas& atlas, ExampleQueue& waiting, bool last) {
    if (waiting.size() < (last ? 1 : kWindowSize)) return std::nullopt;
    return assign(atlas, waiting.popFront(std::min(waiting.size(), kWindowSize)));
  }
  /// Takes out the last waiting examples, if they may begin another world but are too few to tell.
  virtual Batch takeShortStreak(const Atlas& /*atlas*/, ExampleQueue& /*waiting*/) { return {}; }
  /// Puts the batch on the open page, whatever it looks like.
  virtual Decision assign(const Atlas& atlas, Batch batch) {
    return Decision{status(atlas)}.with({atlas.openPage(), std::move(batch)});
  }
  /// What to report while there is nothing to decide.
  virtual Step status(const Atlas& atlas) const {
    return {.page = atlas.openPage(), .familiarity = 1};
  }
  /// Forgets what it suspects about the stream. Call when pages were moved or chosen without it.
  virtual void reset() {}

  virtual void write(Writer& /*out*/) const {}
  virtual void read(Reader& /*in*/, const Atlas& /*atlas*/) {}
};

class SteadyRule final : public ForkPolicy {};

}  // namespace atlas
