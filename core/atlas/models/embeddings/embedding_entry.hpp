#pragma once

#include "atlas/memory/chart.hpp"
#include "atlas/model/page.hpp"
#include "atlas/models/embeddings/kept_examples.hpp"
#include "atlas/models/embeddings/spacing.hpp"

namespace atlas::embeddings {

/// What some examples come to together. Empty rows are left out.
struct Moments {
  double weight = 0;
  /// The weight of a usual example: 1, or that of the heaviest if all are lighter.
  double unit = 0;
  /// How many distinct examples there are. One that is lighter than `unit` counts in part.
  double distinct = 0;
  std::vector<float> mean;
  ShortRows rounded;  ///< The mean again.
  float meanEnergy = 0;

  static Moments of(const KeptExamples& examples);
  static Moments of(std::span<const Moments* const> parts);
  /// The mean squared distance from the mean.
  float variance() const { return std::max(1 - meanEnergy, 0.0F); }
};

/// A few examples that are far from their class's mean and from each other. With the mean, they
/// show where the class is.
struct Outposts {
  ShortRows rows;
  ShortRows sketches;
};

/// Each row folded into a few numbers, whose products estimate those of the rows.
ShortRows sketchesOf(std::span<const ShortRow> rows);

/// A class of embeddings on a page. Copying one is cheap.
class EmbeddingEntry final : public Entry {
 public:
  struct Shape {
    size_t width;
    size_t rows;        ///< The most that it keeps.
    size_t directions;  ///< Of the chart that shows it.
    Spacing spacing{};

    /// Two numbers of 16 bits count as a float.
    uint64_t floats() const { return (uint64_t{rows} * width + 1) / 2; }
    /// How many are left after some have been absorbed.
    size_t rowsAfterAbsorbing() const { return rows - rows / 4; }
  };

  static constexpr size_t kMostOutposts = 3;

  explicit EmbeddingEntry(const Shape& shape) : shape_(shape), kept_(KeptExamples(shape.width)) {}

  const KeptExamples& kept() const { return *kept_; }
  const Moments& moments() const;
  const Outposts& outposts() const;
  uint64_t turnOf(size_t index) const { return firstTurn_ + kept_->note(index).turn; }
  /// With only those of its examples.
  EmbeddingEntry select(const Rows& chosen) const;

  size_t floats() const override { return (kept_->size() * shape_.width + 1) / 2; }
  size_t landmarkCount() const override { return kept_->size(); }
  /// It is only for showing, and is derived when asked for.
  const Chart* chart() const override;
  float distanceTo(const Batch& batch, size_t row) const override;
  float surprise(float distance) const override;
  std::optional<float> distanceToMean(ConstRow row) const override;

  /// The batch's first row has the turn `now`.
  void learn(const Batch& batch, std::span<const size_t> chosen, uint64_t now = 0);
  std::optional<uint64_t> unlearn(ConstRow row, float weight);
  /// Absorbs examples until it has that many.
  void shrinkTo(size_t count);
  void setTurn(size_t index, uint64_t turn) { kept_.edit().setTurn(index, turn - firstTurn_); }
  /// For a model of that shape, which has had that many turns. A budget may make it another.
  void moveTo(const Shape& shape, uint64_t turns) {
    shape_ = shape;
    firstTurn_ += turns;
  }

  void write(Writer& out) const override { kept_->write(out); }
  void read(Reader& in, const Shape& shape);

 private:
  struct Derived {
    Lazy<Moments> moments;
    Lazy<Outposts> outposts;
    Lazy<Chart> chart;
    Lazy<std::pair<float, float>> usualDistance;  ///< The mean and deviation of its logarithm.
  };

  const Derived& derived() const {
    return kept_.cache([] { return Derived(); });
  }
  /// Squared, to the nearest of a few of its oldest examples but `skipped`.
  float distanceToOldest(ShortRow row, size_t skipped) const;

  Shape shape_;
  CopyOnWrite<KeptExamples, Derived> kept_;
  uint64_t firstTurn_ = 0;
};

/// Version 2 of the file has a chart and some rows in place of the examples. This reads them as
/// that many examples with the same mean.
KeptExamples readChartAsExamples(Reader& in, const EmbeddingEntry::Shape& shape, uint64_t examples);

}  // namespace atlas::embeddings
