#pragma once

#include <optional>
#include <vector>

#include "atlas/input/example_queue.hpp"
#include "atlas/memory/atlas.hpp"
#include "atlas/step.hpp"

namespace atlas {

/// Examples whose page has been decided.
struct Lesson {
  size_t page = 0;
  Batch batch;
  /// Each row's nearest landmark in its own class, if deciding found it: k-means needs the same.
  std::vector<Nearest> nearest{};
  /// Set if it is to count towards the page's usual familiarity.
  std::optional<float> familiarity{};

  Lesson select(std::span<const size_t> rows) const {
    return {page, batch.select(rows), pick(nearest, rows), familiarity};
  }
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

/// A rule that turns a stream into lessons. It only reads the atlas: the neuron carries out each
/// decision, and then asks for the next.
class ForkPolicy {
 public:
  virtual ~ForkPolicy() = default;

  /// The most rows that it wants in one `add`.
  virtual size_t mostRowsAtOnce() const = 0;
  virtual void add(Batch batch) = 0;
  /// Nothing if it needs more examples first. With `last`, no more will come.
  virtual std::optional<Decision> decide(const Atlas& atlas, bool last) = 0;
  /// Takes out the last waiting examples, if they may begin another world but are too few to tell.
  virtual Batch takeShortStreak(const Atlas& /*atlas*/) { return {}; }
  /// Puts the batch on the open page, whatever it looks like.
  virtual Decision assign(const Atlas& atlas, Batch batch) = 0;
  /// What to report while there is nothing to decide.
  virtual Step status(const Atlas& atlas) const { return {.page = atlas.current}; }
  /// Forgets what it suspects about the stream. Call when pages were moved or chosen without it.
  virtual void reset() = 0;

  /// The examples that it holds back between calls.
  const ExampleQueue& waiting() const { return waiting_; }
  ExampleQueue& waiting() { return waiting_; }

  virtual void write(Writer& out) const = 0;
  /// The codes of the waiting examples are left for the caller to fill in.
  virtual void read(Reader& in, const Atlas& atlas) = 0;

 private:
  ExampleQueue waiting_;
};

}  // namespace atlas
