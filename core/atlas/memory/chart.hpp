#pragma once

#include <cstdint>
#include <vector>

#include "atlas/math/matrix.hpp"
#include "atlas/values/copy_on_write.hpp"

namespace atlas {

class Reader;
class Writer;

/// A class's mean m and the orthonormal directions U along which it varies most.
///
///     coordinates(x)    = U · (x − m)
///     reconstruction(x) = m + Uᵀ · coordinates(x)
///     unexplained(x)    = ‖x − m‖² − ‖coordinates(x)‖²
///
/// It learns by incremental PCA (Ross et al., 2008): the old directions, each times its spread,
/// stand in for all the old examples in a stack with the new ones, and the stack's leading
/// singular vectors are the new directions.
class Chart {
 public:
  Chart(size_t inputSize, size_t mostDirections);

  /// How coordinates change in a step of learning: new = rotation · old + shift.
  struct Turn {
    Matrix rotation;
    std::vector<float> shift;
    Matrix coordinates;  ///< The new ones of the step's own images.
  };

  /// A step's cost is cubic in its rows, so many rows are learned in several steps.
  size_t rowsInNextStep(size_t left) const;
  /// `weights` may be empty, if each row counts once.
  void learn(ConstView images, ConstRow weights = {});
  /// One step.
  Turn learnAndTurn(ConstView images, ConstRow weights);
  /// Learns the other's examples, for which its directions stand in.
  void merge(const Chart& other);
  /// From another chart's coordinates to its own. It has none of images.
  Turn turnFrom(const Chart& other) const;

  /// Of all its examples.
  double weight() const { return weight_; }
  /// Their weighted squared distances to the mean, summed. The directions hold only part of it.
  double scatter() const { return scatter_; }
  double variance() const { return scatter_ / weight_; }
  /// The root of the scatter along each direction.
  ConstRow spreads() const { return spreads_; }
  size_t mostDirections() const { return mostDirections_; }
  size_t rank() const { return spreads_.size(); }
  size_t floats() const { return frame_->size(); }
  ConstRow mean() const { return frame()[0]; }
  ConstView directions() const { return frame().rowRange(1, rank()); }
  /// The class's standard deviation along each direction.
  std::vector<float> deviations() const;

  /// The mean above the directions. An image's products with these rows are all a chart needs.
  ConstView frame() const { return *frame_; }
  /// Made when first asked for.
  ConstView transposedFrame() const;
  /// Takes those products and ‖x‖², and returns the unexplained distance. The products after the
  /// first become the coordinates.
  float place(Row products, float energy) const;

  struct Placed {
    Matrix products;
    std::vector<float> unexplained;

    ConstView coordinates() const { return products.view().colRange(1, products.cols() - 1); }
  };
  Placed place(ConstView images) const;

  void write(Writer& out) const;
  void read(Reader& in);

 private:
  static constexpr size_t kMostRows = 48;

  struct Stack {
    Matrix rows;
    std::vector<float> shift;  ///< From the old mean to the images' mean.
    float meanShare;           ///< How far along `shift` the mean moves.
    float centreShare;         ///< How far along it the images were centred.
    double weight;             ///< What the rows after the old directions add.
    float noise = 0;           ///< The scatter that rounding could explain.
  };

  Stack stackWith(ConstView images, ConstRow weights) const;
  /// Returns the products of the new directions with the stack's rows.
  Matrix absorb(const Stack& stack);
  void measureMean();

  size_t mostDirections_;
  double weight_ = 0;
  double scatter_ = 0;
  CopyOnWrite<Matrix, Matrix> frame_;
  std::vector<float> spreads_;       ///< The singular values.
  std::vector<float> meanProducts_;  ///< frame · mean.
};

}  // namespace atlas
