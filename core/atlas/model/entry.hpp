#pragma once

#include <optional>

#include "atlas/input/batch.hpp"

namespace atlas {

class Chart;

/// One class on one page. Each model has its own kind, and this is what all of them can tell.
class Entry {
 public:
  virtual ~Entry() = default;

  Label label() const { return label_; }
  uint64_t examples() const { return examples_; }
  virtual size_t floats() const = 0;
  virtual size_t landmarkCount() const { return 0; }
  /// Of the chart that it stores.
  virtual size_t directionCount() const { return 0; }
  /// Null if it has none.
  virtual const Chart* chart() const { return nullptr; }
  /// All but the label and the count of examples, which the page writes.
  virtual void write(Writer& out) const = 0;

  // `Contradictions` needs either the first of these or the next two.
  /// The examples that it keeps as they came.
  virtual ConstView keptRows() const { return {}; }
  virtual float distanceTo(const Batch& /*batch*/, size_t /*row*/) const { return 0; }
  /// Of such a distance, in standard deviations above the class's usual one.
  virtual float surprise(float /*distance*/) const { return 0; }
  /// Squared. It spares the comparison with classes that are far away.
  virtual std::optional<float> distanceToMean(ConstRow /*row*/) const { return std::nullopt; }

 protected:
  void setExamples(uint64_t count) { examples_ = count; }

 private:
  template <typename>
  friend class Page;

  Label label_ = 0;
  uint64_t examples_ = 0;
};

}  // namespace atlas
