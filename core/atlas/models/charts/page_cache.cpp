#include "atlas/models/charts/page_cache.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>
#include <string_view>

#include "atlas/math/kernels.hpp"
#include "atlas/math/rounded_matrix.hpp"

namespace atlas {

struct PageCache {
  Lazy<Matrix> transposedFrames;
  Lazy<RoundedMatrix> roundedFrames;
  Lazy<bool> coarse;
  Lazy<Chart> sketch;
  Lazy<std::vector<float>> meanDirection;
};

namespace {

// The correlation of two pages' means. Shuffled worlds have about 0, and turned ones over 0.8.
constexpr float kAlike = 0.3F;
constexpr size_t kMostAlikePages = 1;
constexpr size_t kSketchedDirectionsPerClass = 6;

const PageCache& cacheOf(const ChartPage& page) {
  return page.cache([] { return PageCache(); });
}

/// Makes a matrix with a column for each row of the page's frames: write(chart, its columns).
template <typename Write>
Matrix sideBySide(const ChartPage& page, size_t rows, const Write& write) {
  size_t width = 0;
  for (const ChartEntry& entry : page.entries()) width += entry.chart()->frame().rows();
  Matrix all = Matrix::uninitialized(rows, width);
  for (size_t first = 0; const ChartEntry& entry : page.entries()) {
    const size_t count = entry.chart()->frame().rows();
    write(*entry.chart(), all.view().colRange(first, count));
    first += count;
  }
  return all;
}

/// Rounding errs in proportion to a row's squared length. That must be small beside what the chart
/// leaves unexplained, which it is not for short rows, young classes or a large common offset.
bool isCoarse(const ChartEntry& entry) {
  constexpr double kLeastUnexplainedShare = 0.01;
  const Chart& chart = *entry.chart();
  const double unexplained = (chart.scatter() - squaredNorm(chart.spreads())) / chart.weight();
  return unexplained > kLeastUnexplainedShare * (squaredNorm(chart.mean()) + chart.variance());
}

/// Adds points with the class's mean and, along its strongest directions, its variance.
void addStandIns(const Chart& chart, Matrix& points) {
  const size_t count = std::min(kSketchedDirectionsPerClass, chart.rank());
  const float reach = std::sqrt(static_cast<float>(count));
  const std::vector<float> deviations = chart.deviations();
  if (count == 0) points.append(asConstView(chart.mean()));
  for (size_t i = 0; i < 2 * count; ++i) {
    points.append(asConstView(chart.mean()));
    addScaled(points[points.rows() - 1], (i % 2 == 0 ? reach : -reach) * deviations[i / 2],
              chart.directions()[i / 2]);
  }
}

/// The mean of the page's class means, centred, as a unit vector. The page must not be empty.
ConstRow meanDirectionOf(const ChartPage& page) {
  return cacheOf(page).meanDirection.get([&] {
    std::vector<float> sum(page.entries().front().chart()->mean().size());
    for (const ChartEntry& entry : page.entries()) addScaled(sum, 1, entry.chart()->mean());
    const float level =
        std::accumulate(sum.begin(), sum.end(), 0.0F) / static_cast<float>(sum.size());
    for (float& value : sum) value -= level;
    const float length = std::sqrt(squaredNorm(sum));
    scale(sum, length > 1e-15F ? 1 / length : 0, sum);
    return sum;
  });
}

float likeness(const ChartPage& one, const ChartPage& other) {
  if (one.entries().empty() || other.entries().empty()) return 0;
  return dot(meanDirectionOf(one), meanDirectionOf(other));
}

}  // namespace

bool bearsRounding(const ChartPage& page) {
  // Without vector instructions, floats are the faster.
  static const bool kHasVectors = std::string_view(instructionSet()) != "EMU128" &&
                                  std::string_view(instructionSet()) != "SCALAR";
  if (!kHasVectors) return false;
  return cacheOf(page).coarse.get([&] { return std::ranges::all_of(page.entries(), isCoarse); });
}

Matrix frameProducts(const ChartPage& page, ConstView rows, Frames frames) {
  const auto allTransposed = [&] {
    return sideBySide(page, rows.cols(),
                      [](const Chart& chart, View out) { transpose(chart.frame(), out); });
  };
  if ((frames == Frames::rounded || frames == Frames::apart) && bearsRounding(page)) {
    const auto round = [&] { return RoundedMatrix(allTransposed()); };
    return cacheOf(page).roundedFrames.get(round).product(rows);
  }
  if (frames == Frames::own || (frames == Frames::unrounded && bearsRounding(page))) {
    return sideBySide(page, rows.rows(), [&](const Chart& chart, View out) {
      multiplyTransposed(rows, chart.frame(), out);
    });
  }
  if (frames == Frames::apart) {
    return sideBySide(page, rows.rows(), [&](const Chart& chart, View out) {
      multiply(rows, chart.transposedFrame(), out);
    });
  }
  return product(rows, cacheOf(page).transposedFrames.get(allTransposed));
}

const Chart& sketchOf(const ChartPage& page) {
  return cacheOf(page).sketch.get([&] {
    Matrix points;
    for (const ChartEntry& entry : page.entries()) {
      if (entry.chart() != nullptr) {
        addStandIns(*entry.chart(), points);
      } else {
        points.append(transposed(entry.landmarks().points()));
      }
    }
    Chart sketch(points.cols(), kSketchWidth - 1);
    sketch.learn(points);
    return sketch;
  });
}

Rows pagesBearingOn(std::span<const ChartPage> pages, size_t page) {
  std::vector<float> alike(pages.size());
  for (size_t i = 0; i < pages.size(); ++i)
    alike[i] = i == page ? 0 : likeness(pages[i], pages[page]);
  Rows chosen = rowsWhere(pages.size(), [&](size_t i) { return alike[i] > kAlike; });
  std::ranges::sort(chosen, {}, [&](size_t i) { return std::pair(-alike[i], i); });
  chosen.resize(std::min(chosen.size(), kMostAlikePages));
  chosen.push_back(page);

  const auto lacked = [&](const ChartEntry& entry) {
    return std::ranges::none_of(chosen,
                                [&](size_t i) { return pages[i].find(entry.label()) != nullptr; });
  };
  for (size_t other = pages.size(); other-- > 0;) {
    if (std::ranges::any_of(pages[other].entries(), lacked)) chosen.push_back(other);
  }
  return chosen;
}

}  // namespace atlas
