#include "atlas/memory/samples.hpp"

#include <algorithm>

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
  Matrix kept;
  kept.reserve(std::min(most, size() + more.rows()), size() > 0 ? rows().cols() : more.cols());
  std::vector<float> totals;
  std::vector<float> energies;

  const auto add = [&](ConstRow row, float weight) {
    const float energy = squaredNorm(row);
    size_t nearest = kept.rows();
    float least = radius;
    for (size_t i = 0; i < kept.rows(); ++i) {
      const float distance = energy + energies[i] - 2 * dot(row, kept[i]);
      if (distance < least) {
        least = distance;
        nearest = i;
      }
    }
    if (nearest < kept.rows()) {
      const float share = weight / (totals[nearest] += weight);
      scale(kept[nearest], 1 - share, kept[nearest]);
      addScaled(kept[nearest], share, row);
      energies[nearest] = squaredNorm(kept[nearest]);
    } else if (kept.rows() < most) {
      kept.append(asConstView(row));
      totals.push_back(weight);
      energies.push_back(energy);
    }
  };
  // Its own rows too: the frames of one video look distinct until the class has shown its spread.
  for (size_t i = 0; i < size(); ++i) add(rows()[i], weights_[i]);
  for (size_t i = 0; i < more.rows(); ++i) add(more[i], weights[i]);
  rows_ = CopyOnWrite(std::move(kept));
  weights_ = std::move(totals);
}

void Samples::write(Writer& out) const { writeWeightedRows(out, rows(), weights_); }

void Samples::read(Reader& in, size_t width, size_t most) {
  rows_.edit() = readWeightedRows(in, width, most, weights_);
  Reader::require(size() > 0);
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
