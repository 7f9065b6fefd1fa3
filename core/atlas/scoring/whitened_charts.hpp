#pragma once

#include <span>
#include <vector>

#include "atlas/math/whitening.hpp"
#include "atlas/scoring/pooled_classes.hpp"

namespace atlas {

/// Charts that share their directions. Classes of embeddings vary in much the same ways, which a
/// class of few examples cannot learn alone. So rows are first whitened by the scatter of all
/// charts together. Each class then discounts what its own whitened axes A explain:
///
///     ⟨u, v⟩ = u · (I + Aᵀ · A / slack)⁻¹ · vᵀ = u · v − (H · u) · (H · v)
class WhitenedCharts {
 public:
  /// A class's products between a whitened row z and its own whitened mean m.
  struct Products {
    float zz;
    float zm;
    float mm;
  };

  explicit WhitenedCharts(std::span<const PooledClass> classes);

  /// Minus the mean of the class means, and whitened.
  Matrix whitened(ConstView rows) const;
  /// By row, then class.
  std::vector<Products> products(ConstView whitenedRows) const;

  /// Where a whitened row lies between two classes, under the axes of those two together: ½ at the
  /// first one's mean, and −½ at the second's.
  float between(ConstRow whitenedRow, Label first, Label second) const;

  /// One of a class's samples.
  struct Probe {
    Label label;
    size_t sample;
  };
  /// The products that each probe would have had if it had never been learned.
  std::vector<Products> productsWithout(std::span<const Probe> probes,
                                        std::span<const PooledClass> classes) const;

 private:
  struct Class {
    Matrix frame;                     ///< m above the rows of H.
    std::vector<float> meanProducts;  ///< frame · m.
    float mm = 0;
  };

  /// `energies` stands for z · z.
  std::vector<Products> products(ConstView rows, ConstRow energies) const;
  Products ownProductsWithout(const Class& own, ConstRow offset, float distinct,
                              float weight) const;

  std::vector<float> centre_;
  Whitening whitening_;
  float ridge_ = 1;
  float slack_ = 1;
  size_t depth_ = 0;  ///< The most directions that a chart contributes.
  std::vector<Class> classes_;
  /// Runs of the classes' frames, transposed, side by side. Each fits the cache.
  std::vector<Matrix> panels_;
};

}  // namespace atlas
