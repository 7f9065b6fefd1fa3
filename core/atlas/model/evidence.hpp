// What speaks against each class, as a list of named terms.
#pragma once

#include <algorithm>
#include <cstdint>
#include <limits>
#include <optional>
#include <span>
#include <string_view>
#include <vector>

#include "atlas/math/matrix.hpp"

namespace atlas {

constexpr float kFar = std::numeric_limits<float>::infinity();

/// A ranked class reports three partial scores. Each term counts towards one of them.
enum class TermGroup : uint8_t { landmark, chart, shared };

/// One kind of evidence: a distance for each input and class, of which less is better.
struct Term {
  std::string_view name;
  TermGroup group;
  float weight;
  /// The vote calibrates its weight, and measures it in the vote's unit. Otherwise it is in nats.
  bool calibrated = true;
  bool votes = true;  ///< False if these settings measure it only to find pages and landmarks.
  bool selfFitted = false;  ///< Only a predictor knows its weight.
};

/// Where a class came closest to an input.
struct Match {
  float distance = kFar;  ///< To the nearest landmark, in the model's own unit.
  uint32_t landmarkPage = 0;
  uint32_t landmarkIndex = 0;
  uint32_t chartPage = 0;
  bool guessed = false;  ///< A shortcut has left some of the class's terms unmeasured.

  bool found() const { return distance != kFar; }
};

/// The weighted sum of a class's distances: its score, negated.
inline float costOf(ConstRow distances, ConstRow weights) {
  float sum = 0;
  for (size_t term = 0; term < distances.size(); ++term) sum += weights[term] * distances[term];
  return sum;
}

/// The evidence on every class for one input.
struct RowEvidence {
  ConstView distances;  ///< A row for each class, a column for each term.
  std::span<const Match> matches;

  size_t classes() const { return matches.size(); }
  float cost(size_t label, ConstRow weights) const {
    return matches[label].found() ? costOf(distances[label], weights) : kFar;
  }

  std::vector<float> costs(ConstRow weights) const {
    std::vector<float> all(classes());
    for (size_t term = 0; term < distances.cols(); ++term) {
      const float weight = weights[term];
      for (size_t label = 0; label < all.size(); ++label)
        all[label] += weight * distances[label][term];
    }
    for (size_t label = 0; label < all.size(); ++label) {
      if (!matches[label].found()) all[label] = kFar;
    }
    return all;
  }

  /// The first class of least cost, if any was found.
  std::optional<size_t> cheapest(ConstRow weights) const {
    std::optional<size_t> best;
    float least = kFar;
    for (size_t label = 0; label < classes(); ++label) {
      const float own = cost(label, weights);
      if (own < least) {
        best = label;
        least = own;
      }
    }
    return best;
  }
};

/// Some rows and terms of an `EvidenceTable`, to be filled in.
struct TermColumns {
  View all;
  std::span<Match> matches;
  size_t classes;

  size_t rows() const { return matches.size() / classes; }
  RowEvidence operator[](size_t row) const {
    return {all.rowRange(row * classes, classes), matches.subspan(row * classes, classes)};
  }
  TermColumns terms(size_t first, size_t count) const {
    return {all.colRange(first, count), matches, classes};
  }
  Row distances(size_t row, size_t label) const { return all[row * classes + label]; }
  Match& match(size_t row, size_t label) const { return matches[row * classes + label]; }
};

/// How many rows to score at a time, so that their evidence stays within a few megabytes.
inline size_t rowsPerPassFor(size_t classes, size_t most = 144) {
  constexpr size_t kMostCells = size_t{1} << 16U;
  constexpr size_t kLeastRows = 16;
  return std::min(most, std::max(kMostCells / classes, kLeastRows));
}

/// The evidence for several inputs. It starts at zero, with no class found.
class EvidenceTable {
 public:
  EvidenceTable(size_t rows, size_t classes, size_t terms)
      : rows_(rows),
        classes_(classes),
        terms_(terms),
        distances_(rows * classes * terms),
        matches_(rows * classes) {}

  size_t rows() const { return rows_; }

  RowEvidence operator[](size_t row) const {
    return {{&distances_[row * classes_ * terms_], classes_, terms_},
            std::span(matches_).subspan(row * classes_, classes_)};
  }

  TermColumns part(size_t firstRow, size_t rows) {
    return {{&distances_[firstRow * classes_ * terms_], rows * classes_, terms_},
            std::span(matches_).subspan(firstRow * classes_, rows * classes_),
            classes_};
  }

 private:
  size_t rows_;
  size_t classes_;
  size_t terms_;
  std::vector<float> distances_;
  std::vector<Match> matches_;
};

}  // namespace atlas
