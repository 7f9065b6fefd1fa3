#pragma once

#include <span>
#include <vector>

#include "atlas/math/rounded_matrix.hpp"
#include "atlas/models/embeddings/whitened_charts.hpp"

namespace atlas {

/// Guesses a row's products with every class at the cost of one product a class. ⟨z, m⟩ is such a
/// product, and it gives the part of ⟨z, z⟩ that lies along m. Only the rest of z needs the class's
/// axes. They leave much the same share of most rows, and less the nearer a row is to m.
class ClassGuesses {
 public:
  /// False if measuring every class costs about as little.
  static bool payFor(const WhitenedCharts& charts);

  /// It measures some of the classes' samples, to see what their axes leave.
  ClassGuesses(const WhitenedCharts& charts, std::span<const PooledClass> classes);

  /// A column for each class.
  struct Guesses {
    Matrix zm;
    Matrix zz;
    Matrix zzLowerBound;  ///< With a wide margin, and under that of every sample.
  };
  /// `charts` may have had examples added since.
  Guesses operator()(const WhitenedCharts& charts, ConstView whitenedRows, ConstRow energies) const;

 private:
  /// A row as one class sees it.
  struct Split {
    float cosine;  ///< Or 0 for a negative one.
    float along;   ///< The part of ⟨z, z⟩ along the mean.
    float rest;    ///< About what is left of z · z without that.
  };
  /// The share of the rest that a class's axes leave.
  struct Left {
    float cosine;
    float share;
  };

  Split split(size_t label, float zm, float energy) const;
  std::vector<Left> leftBy(const WhitenedCharts& charts, size_t label, ConstView rows) const;
  float decline(float cosine) const { return 1 - slope_ * cosine * cosine; }
  void fitShares(std::span<const std::vector<Left>> seen);
  void fitMargin(size_t label, ConstView axes, std::span<const Left> seen);

  RoundedMatrix towardsMeans_;
  float slope_ = 0;
  /// The rest are by class.
  std::vector<float> inverseMm_;
  std::vector<float> stretches_;  ///< m · m / ⟨m, m⟩.
  std::vector<float> shares_;     ///< At a cosine of 0.
  /// The least share falls in a line from `leastAtZero_`, until it reaches `floors_`.
  std::vector<float> leastAtZero_;
  std::vector<float> floors_;
};

}  // namespace atlas
