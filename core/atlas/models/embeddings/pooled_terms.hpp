#pragma once

#include <array>
#include <cstdint>
#include <vector>

#include "atlas/models/embeddings/class_guesses.hpp"

namespace atlas {

enum PooledTerm : uint8_t { kPooledChart, kPooledCosine, kPooledSize, kPooledRunoff, kPooledTerms };

// These two were picked on validation data.
constexpr std::array<float, kPooledTerms> kPooledWeights{1, 1, 0.7F, 1};
/// A class that leads by this much needs no runoff.
constexpr float kClearLead = 0.3F;

float logDistance(float squared);

/// What scoring needs of every class, side by side, so that loops over them run in vectors.
struct ClassColumns {
  ClassColumns() = default;
  ClassColumns(const WhitenedCharts& charts, std::span<const PooledClass> classes);
  /// Call after the class has changed.
  void update(const WhitenedCharts& charts, size_t label);

  float plainShare = 1;  ///< The part of strangeness that comes from distances without whitening.
  std::vector<uint32_t> pages;
  std::vector<float> mm;
  std::vector<float> sizes;  ///< The term `size`.
  /// Strangeness is at least the term `chart` plus this, since whitening only shortens.
  std::vector<float> strangenessOffsets;
};

/// Fills in all terms but the runoff, and as the distance of each match how strange the row would
/// be in that class.
class PooledTerms {
 public:
  struct Inputs {
    ConstView plain;
    ConstView whitened;
    ConstRow energies;
  };

  PooledTerms(const WhitenedCharts& charts, const ClassColumns& columns, const Inputs& inputs,
              const TermColumns& out);

  /// For terms that are known already. `toMean` is the plain squared distance.
  void set(size_t row, size_t label, const WhitenedCharts::Products& products, float toMean,
           float distinct);

  // Each of these fills in the rest.

  void measureAll();
  /// Measures the classes that bear on a row's probabilities or on its familiarity, and guesses
  /// the terms of the others.
  void measureShortlist(const ClassGuesses& guesser, float sharpness);

 private:
  /// What is expected of every class for one row, and the best that each might do.
  struct Prospects {
    float origin = 0;  ///< The cost that has odds of 1.
    /// These three leave out the classes that were measured.
    Row odds;
    Row bestOdds;
    Row negatedStrangenessBound;  ///< The least strangeness, negated.
    float measuredOdds = 0;
    float bestMeasuredOdds = 0;
  };

  bool measured(size_t row, size_t label) const {
    return measured_[row * out_.classes + label] != 0;
  }
  float toMean(size_t row, size_t label) const;
  void measure(size_t label, const Rows& rows);
  void guess(size_t row, ClassGuesses::Guesses& guesses, float sharpness, Prospects& prospects);
  void noteMeasured(size_t row, size_t label, float sharpness, Prospects& prospects) const;
  static Rows likelyRivals(float sharpness, const Prospects& prospects);
  Rows strangenessRivals(size_t row, const Prospects& prospects) const;

  const WhitenedCharts& charts_;
  const ClassColumns& columns_;
  Inputs inputs_;
  TermColumns out_;
  std::vector<uint8_t> measured_;
  std::vector<float> leastStrangeness_;  ///< Of each row, among the classes that were measured.
  Matrix scratch_;
};

}  // namespace atlas
