#include "atlas/models/embeddings/samples.hpp"

#include <algorithm>
#include <optional>
#include <utility>

#include "atlas/format/reader.hpp"
#include "atlas/format/writer.hpp"
#include "atlas/math/kernels.hpp"

namespace atlas {

std::vector<Nearest> Samples::nearest(ConstView queries) const {
  std::vector<Nearest> found(queries.rows(), {.distance = kFar});
  std::vector<float> offset(queries.cols());
  for (size_t row = 0; row < queries.rows(); ++row) {
    for (uint32_t i = 0; i < size(); ++i) {
      subtract(offset, queries[row], rows()[i]);
      const float distance = squaredNorm(offset);
      if (distance < found[row].distance) found[row] = {i, distance};
    }
  }
  return found;
}

void Samples::addDistinct(ConstView more, ConstRow weights, double spread, size_t most) {
  // Two independent examples are twice the spread apart. Picked on validation data.
  constexpr float kDuplicateShare = 0.3F;
  const float radius = std::max(kDuplicateShare * static_cast<float>(spread), kAlwaysDuplicate);
  const size_t room = std::min(most, size() + more.rows());
  // Its own rows too: the frames of one video look distinct until the class has shown its spread.
  if (closest_ < radius) {
    const Samples own = std::exchange(*this, {});
    addEach(own.rows(), own.weights(), radius, room);
    if (size() == own.size()) rows_ = own.rows_;  // Copies go on sharing them.
  }
  addEach(more, weights, radius, room);
}

void Samples::addEach(ConstView more, ConstRow weights, float radius, size_t most) {
  constexpr float kRounding = 1e-5F;
  constexpr float kClearlyFar = 1.1F;
  const size_t third = more.cols() / 3;
  // Most rows change nothing in a class that has all its samples, so it is copied only for one that
  // does.
  std::optional<Matrix> changed;
  const auto edit = [&]() -> Matrix& {
    if (!changed) {
      changed.emplace().reserve(most, more.cols());
      if (size() > 0) changed->append(rows());
    }
    return *changed;
  };
  for (size_t row = 0; row < more.rows(); ++row) {
    const ConstView kept = changed ? changed->view() : rows();
    const float energy = squaredNorm(more[row]);
    size_t nearest = 0;
    float least = kFar;
    for (size_t i = 0; i < size(); ++i) {
      // The first third of a row usually shows that it is far, and the rest stays in memory.
      float distance = squaredDistance(more[row].first(third), kept[i].first(third)) - kRounding;
      if (distance < kClearlyFar * radius)
        distance = energy + energies_[i] - 2 * dot(more[row], kept[i]);
      if (distance < least) {
        least = distance;
        nearest = i;
      }
    }
    if (least < radius) {
      const Row joined = edit()[nearest];
      const float share = weights[row] / (weights_[nearest] += weights[row]);
      scale(joined, 1 - share, joined);
      addScaled(joined, share, more[row]);
      energies_[nearest] = squaredNorm(joined);
      closest_ = 0;
    } else if (size() < most) {
      edit().append(more.rowRange(row, 1));
      weights_.push_back(weights[row]);
      energies_.push_back(energy);
      closest_ = std::min(closest_, least);
    }
  }
  if (changed) rows_ = CopyOnWrite(std::move(*changed));
}

void Samples::write(Writer& out) const { writeWeightedRows(out, rows(), weights_); }

void Samples::read(Reader& in, size_t width, size_t most) {
  rows_.edit() = readWeightedRows(in, width, most, weights_);
  Reader::require(size() > 0);
  closest_ = 0;
}

void writeWeightedRows(Writer& out, ConstView rows, ConstRow weights) {
  out.u32(weights.size());
  for (const float weight : weights) out.f32(weight);
  out.matrix(rows);
}

Matrix readWeightedRows(Reader& in, size_t width, size_t most, std::vector<float>& weights) {
  weights.resize(in.count(most));
  for (float& weight : weights) {
    weight = in.f32();
    Reader::require(weight > 0);
  }
  return in.matrix(weights.size(), width);
}

}  // namespace atlas
