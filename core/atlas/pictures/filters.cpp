#include "atlas/pictures/filters.hpp"

#include <algorithm>
#include <cmath>
#include <numbers>

#include "atlas/math/kernels.hpp"

namespace atlas {
namespace {

// Each filter is separable: it is written for columns, and applied again to the transpose.

Matrix resampledDown(ConstView image, double top, double height, size_t rows, bool repeatEdge) {
  Matrix out(rows, image.cols());
  const double step = height / static_cast<double>(rows);
  const double span = std::max(step, 1.0);
  const auto last = static_cast<ptrdiff_t>(image.rows()) - 1;
  for (size_t row = 0; row < rows; ++row) {
    const double from = top + (static_cast<double>(row) + 0.5) * step - span / 2;
    const double to = from + span;
    for (auto y = static_cast<ptrdiff_t>(std::floor(from)); static_cast<double>(y) < to; ++y) {
      if (!repeatEdge && (y < 0 || y > last)) continue;
      const auto at = static_cast<double>(y);
      const double share = (std::min(to, at + 1) - std::max(from, at)) / span;
      addScaled(out[row], static_cast<float>(share), image[std::clamp<ptrdiff_t>(y, 0, last)]);
    }
  }
  return transposed(out);
}

Matrix blurredDown(ConstView image, size_t radius) {
  Matrix out(image.rows(), image.cols());
  for (size_t row = 0; row < image.rows(); ++row) {
    const size_t first = row - std::min(row, radius);
    const size_t end = std::min(row + radius + 1, image.rows());
    const float share = 1 / static_cast<float>(end - first);
    for (size_t y = first; y < end; ++y) addScaled(out[row], share, image[y]);
  }
  return transposed(out);
}

/// The extreme of each run of 2·radius + 1 rows, by runs that double in length.
template <typename Pick>
Matrix extremesDown(Matrix image, size_t radius, const Pick& pick) {
  for (size_t run = 1; run < 2 * radius + 1;) {
    const size_t step = std::min(run, 2 * radius + 1 - run);
    for (size_t y = 0; y + step < image.rows(); ++y) {
      std::ranges::transform(image[y], image[y + step], image[y].begin(), pick);
    }
    image.truncate(image.rows() - step);
    run += step;
  }
  return transposed(image);
}

Matrix paddedDown(ConstView image, size_t margin) {
  std::vector<size_t> rows(image.rows() + 2 * margin);
  for (size_t y = 0; y < rows.size(); ++y) {
    rows[y] = std::min(y - std::min(y, margin), image.rows() - 1);
  }
  return transposed(Matrix::gather(image, rows));
}

/// One pass of a chamfer transform, from the top left.
void spreadDistances(View distances) {
  constexpr float kDiagonal = std::numbers::sqrt2_v<float>;
  for (size_t y = 0; y < distances.rows(); ++y) {
    const Row row = distances[y];
    for (size_t x = 0; x < row.size(); ++x) {
      if (x > 0) row[x] = std::min(row[x], row[x - 1] + 1);
      if (y == 0) continue;
      const Row above = distances[y - 1];
      row[x] = std::min(row[x], above[x] + 1);
      if (x > 0) row[x] = std::min(row[x], above[x - 1] + kDiagonal);
      if (x + 1 < row.size()) row[x] = std::min(row[x], above[x + 1] + kDiagonal);
    }
  }
}

void turnHalfway(View image) {
  for (size_t y = 0; y < image.rows(); ++y) std::ranges::reverse(image[y]);
  for (size_t y = 0; y < image.rows() / 2; ++y) {
    std::ranges::swap_ranges(image[y], image[image.rows() - 1 - y]);
  }
}

}  // namespace

Matrix resampled(ConstView image, const Region& part, size_t width, size_t height) {
  return resampledDown(resampledDown(image, part.top, part.height, height, false), part.left,
                       part.width, width, false);
}

Matrix resampled(ConstView image, size_t width, size_t height) {
  return resampledDown(resampledDown(image, 0, static_cast<double>(image.rows()), height, true), 0,
                       static_cast<double>(image.cols()), width, true);
}

Matrix blurred(ConstView image, size_t radius) {
  return radius == 0 ? Matrix(image) : blurredDown(blurredDown(image, radius), radius);
}

Matrix closed(ConstView image, size_t radius) {
  const auto filtered = [radius](Matrix source, const auto& pick) {
    return extremesDown(extremesDown(std::move(source), radius, pick), radius, pick);
  };
  Matrix grown = filtered(paddedDown(paddedDown(image, 2 * radius), 2 * radius),
                          [](float a, float b) { return std::max(a, b); });
  return filtered(std::move(grown), [](float a, float b) { return std::min(a, b); });
}

Matrix eroded(ConstView image, size_t radius) {
  const auto darker = [](float a, float b) { return std::min(a, b); };
  Matrix padded = paddedDown(paddedDown(image, radius), radius);
  return extremesDown(extremesDown(std::move(padded), radius, darker), radius, darker);
}

Matrix distancesTo(ConstView image, float level, bool above) {
  Matrix distances(image);
  const auto far = static_cast<float>(image.rows() + image.cols());
  changeEach(distances, [=](float value) { return (value > level) == above ? 0 : far; });
  for (int pass = 0; pass < 2; ++pass) {
    spreadDistances(distances);
    turnHalfway(distances);
  }
  return distances;
}

std::vector<float> valuesOf(ConstView image) {
  std::vector<float> values;
  values.reserve(image.rows() * image.cols());
  for (size_t y = 0; y < image.rows(); ++y) {
    values.insert(values.end(), image[y].begin(), image[y].end());
  }
  return values;
}

float quantile(std::vector<float> values, double share) {
  const auto at = values.begin() + std::lround(share * static_cast<double>(values.size() - 1));
  std::nth_element(values.begin(), at, values.end());
  return *at;
}

}  // namespace atlas
