#pragma once

#include <memory>
#include <span>
#include <vector>

#include "atlas/math/whitening.hpp"
#include "atlas/models/embeddings/pooled_classes.hpp"

namespace atlas {

/// Charts that share their directions. Classes of embeddings vary in much the same ways, which a
/// class of few examples cannot learn alone. So rows are first whitened by the scatter of all
/// charts together. Each class then discounts what its own whitened axes A explain:
///
///     ⟨u, v⟩ = u · (I + Aᵀ · A / slack)⁻¹ · vᵀ = u · v − (H · u) · (H · v)
///
/// Copying it is cheap.
class WhitenedCharts {
 public:
  /// A class's products between a whitened row z and its own whitened mean m.
  struct Products {
    float zz;
    float zm;
    float mm;
  };

  struct Class {
    /// The rows of H, and last the row whose plain product with any z is ⟨z, m⟩.
    Matrix frame;
    std::vector<float> mean;
    std::vector<float> plainMean;  ///< Neither centred nor whitened.
    double weight = 0;
    float distinct = 0;
    float mm = 0;
    size_t added = 0;  ///< The last so many rows of H come from `add`.

    ConstView axes() const { return frame.view().rowRange(0, frame.rows() - 1); }
    ConstRow towardsMean() const { return frame[frame.rows() - 1]; }
  };

  WhitenedCharts() = default;
  /// It takes the directions out of their charts, so that they are not in memory twice.
  explicit WhitenedCharts(std::span<PooledClass> classes);

  /// One more example for a class. Its mean and its own metric follow exactly, by a change of rank
  /// one. The whitening that all classes share stays as it is.
  void add(Label label, ConstRow row, float weight);

  size_t size() const { return classes_.size(); }
  const Class& operator[](size_t label) const { return *classes_[label]; }
  /// The classes that examples were added to.
  const Rows& grown() const { return grown_; }

  /// Minus the mean of the class means, and whitened.
  Matrix whitened(ConstView rows) const;
  /// One class's, for each whitened row. `energies` stands for z · z.
  std::vector<Products> products(size_t label, ConstView rows, ConstRow energies) const;

  /// Where a whitened row lies between two classes, under the axes of those two together: ½ at the
  /// first one's mean, and −½ at the second's.
  float between(ConstRow whitenedRow, Label first, Label second) const;

  /// One of a class's samples.
  struct Probe {
    Label label;
    size_t sample;
  };
  /// Probes as if they had never been learned.
  struct HeldOut {
    /// With these two, `products` gives those of any class but a probe's own.
    Matrix rows;
    std::vector<float> energies;
    std::vector<Products> own;
  };
  HeldOut holdOut(std::span<const Probe> probes, std::span<const PooledClass> classes) const;

 private:
  Products ownProductsWithout(const Class& own, ConstRow offset, float weight) const;

  std::vector<float> centre_;
  std::shared_ptr<const Whitening> whitening_;
  float ridge_ = 1;
  float slack_ = 1;
  size_t depth_ = 0;  ///< The most directions that a chart contributes.
  std::vector<std::shared_ptr<const Class>> classes_;
  Rows grown_;
};

}  // namespace atlas
