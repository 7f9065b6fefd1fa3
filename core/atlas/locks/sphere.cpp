#include "atlas/locks/sphere.hpp"

#include <algorithm>
#include <cmath>

#include "atlas/math/kernels.hpp"

namespace atlas::locks {
namespace {

constexpr float kSharpness = 4;
constexpr float kNoCosine = -4;
constexpr float kLargestCosine = 1 - 1e-4F;

/// Each pixel with the one `step` further on. Rows 2i and 2i + 1 of a matrix of cosines or weights
/// belong to link i: the earlier pixel looking at the later, and the later looking back.
struct Link {
  int dx;
  size_t step;

  View earlier(View field) const { return field.colRange(0, field.cols() - step); }
  View later(View field) const { return field.colRange(step, field.cols() - step); }
  Row earlier(Row row) const { return row.first(row.size() - step); }
  Row later(Row row) const { return row.subspan(step); }
};

std::vector<Link> linksOf(const Disc& disc) {
  std::vector<Link> links;
  for (int dy = 0; dy <= disc.radius; ++dy) {
    for (int dx = dy == 0 ? 1 : -disc.radius; dx <= disc.radius; ++dx) {
      if (dx * dx + dy * dy > disc.radius * disc.radius) continue;
      links.push_back({dx, static_cast<size_t>(dy * static_cast<ptrdiff_t>(disc.side) + dx)});
    }
  }
  return links;
}

void findCosines(View v, size_t side, const std::vector<Link>& links, View cosines) {
  fill(cosines, kNoCosine);
  for (size_t i = 0; i < links.size(); ++i) {
    const Link& link = links[i];
    const Row ahead = link.earlier(cosines[2 * i]);
    dotDown(link.earlier(v), link.later(v), ahead);
    // Pairs that reach around the edge of a line.
    for (size_t k = 0; k < static_cast<size_t>(std::abs(link.dx)); ++k) {
      for (size_t at = link.dx < 0 ? k : side - 1 - k; at < ahead.size(); at += side)
        ahead[at] = kNoCosine;
    }
    std::ranges::copy(ahead, link.later(cosines[2 * i + 1]).begin());
  }
}

/// For each column, the rows of its largest cosines, or −1 where it has too few.
void choose(ConstView cosines, View choices) {
  const size_t pixels = cosines.cols();
  Matrix left(cosines);
  std::vector<float> best(pixels);
  fill(choices, -1);
  for (size_t k = 0; k < choices.rows(); ++k) {
    std::ranges::fill(best, kNoCosine);
    const Row choice = choices[k];
    for (size_t i = 0; i < left.rows(); ++i) {
      const ConstRow row = left[i];
      const auto index = static_cast<float>(i);
      // Without a branch, so that the compiler vectorises it.
      for (size_t j = 0; j < pixels; ++j) {
        choice[j] += (row[j] > best[j] ? 1.0F : 0.0F) * (index - choice[j]);
        best[j] = std::max(best[j], row[j]);
      }
    }
    for (size_t j = 0; j < pixels; ++j) {
      if (choice[j] >= 0) left[static_cast<size_t>(choice[j])][j] = kNoCosine;
    }
  }
}

void attendBackward(Node& v, Node& sum, const std::vector<Link>& links, View weights) {
  accumulate(v.gradient, 1, sum.gradient);
  Matrix slopes = Matrix::uninitialized(2, v.value.cols());
  for (size_t i = 0; i < links.size(); ++i) {
    const Link& link = links[i];
    const Row ahead = link.earlier(weights[2 * i]);
    const Row back = link.later(weights[2 * i + 1]);
    addScaledColumns(link.later(v.gradient), ahead, link.earlier(sum.gradient));
    addScaledColumns(link.earlier(v.gradient), back, link.later(sum.gradient));
    // Both weights depend on the one cosine.
    const Row slope = link.earlier(slopes[0]);
    const Row other = link.earlier(slopes[1]);
    dotDown(link.earlier(sum.gradient), link.later(v.value), slope);
    dotDown(link.later(sum.gradient), link.earlier(v.value), other);
    for (size_t j = 0; j < slope.size(); ++j)
      slope[j] = kSharpness * (ahead[j] * slope[j] + back[j] * other[j]);
    addScaledColumns(link.earlier(v.gradient), slope, link.later(v.value));
    addScaledColumns(link.later(v.gradient), slope, link.earlier(v.value));
  }
}

}  // namespace

Node& unit(Tape& tape, Node& v) {
  Matrix& kept = tape.scratch(2, v.value.cols());
  dotDown(v.value, v.value, kept[0]);
  for (float& factor : kept[0]) factor = 1 / std::sqrt(factor + 1e-8F);
  scaleColumns(v.value, kept[0], v.value);
  tape.onBackward([&] {
    if (v.constant) return;
    dotDown(v.value, v.gradient, kept[1]);
    scale(kept[1], -1, kept[1]);
    addScaledColumns(v.gradient, kept[1], v.value);
    scaleColumns(v.gradient, kept[0], v.gradient);
  });
  return v;
}

Node& attend(Tape& tape, Node& v, const Disc& disc) {
  const std::vector<Link> links = linksOf(disc);
  const size_t pixels = v.value.cols();
  Matrix cosines = Matrix::uninitialized(2 * links.size(), pixels);
  findCosines(v.value, disc.side, links, cosines);
  Matrix choices = Matrix::uninitialized(disc.neighbours, pixels);
  choose(cosines, choices);
  tape.detach(choices);

  Matrix& weights = tape.scratch(cosines.rows(), pixels);
  fill(weights, 0);
  for (size_t k = 0; k < choices.rows(); ++k) {
    for (size_t j = 0; j < pixels; ++j) {
      if (choices[k][j] < 0) continue;
      const auto i = static_cast<size_t>(choices[k][j]);
      weights[i][j] = std::exp(kSharpness * (cosines[i][j] - 1));
    }
  }
  Node& sum = tape.nodeLike(v);
  copy(v.value, sum.value);
  for (size_t i = 0; i < links.size(); ++i) {
    const Link& link = links[i];
    addScaledColumns(link.earlier(sum.value), link.earlier(weights[2 * i]), link.later(v.value));
    addScaledColumns(link.later(sum.value), link.later(weights[2 * i + 1]), link.earlier(v.value));
  }
  tape.onBackward([&, links] { attendBackward(v, sum, links, weights); });
  return unit(tape, sum);
}

Node& project(Tape& tape, Node& vote, Node& whole) {
  Matrix& kept = tape.scratch(2, vote.value.cols());
  dotDown(vote.value, whole.value, kept[0]);
  Node& y = tape.nodeLike(whole);
  scaleColumns(y.value, kept[0], whole.value);
  tape.onBackward([&] {
    dotDown(y.gradient, whole.value, kept[1]);
    addScaledColumns(vote.gradient, kept[1], whole.value);
    addScaledColumns(whole.gradient, kept[1], vote.value);
    addScaledColumns(whole.gradient, kept[0], y.gradient);
  });
  return y;
}

Node& slerp(Tape& tape, Node& v, const Node& goal, float t) {
  // The shares of v and of the goal, their slopes in the cosine, and room for the way back.
  Matrix& kept = tape.scratch(6, v.value.cols());
  dotDown(v.value, goal.value, kept[4]);
  for (size_t j = 0; j < kept.cols(); ++j) {
    const float cosine = std::clamp(kept[4][j], -kLargestCosine, kLargestCosine);
    const float sine = std::sqrt((1 - cosine) * (1 + cosine));
    const float turn = t * std::acos(cosine);
    const float along = std::cos(turn);
    const float across = std::sin(turn);
    const float angleSlope = cosine == kept[4][j] ? -1 / sine : 0;
    kept[0][j] = sine * along - cosine * across;
    kept[1][j] = across;
    kept[2][j] = angleSlope * (1 - t) * (cosine * along + sine * across);
    kept[3][j] = angleSlope * t * along;
  }
  Node& y = tape.nodeLike(v);
  scaleColumns(y.value, kept[0], v.value);
  addScaledColumns(y.value, kept[1], goal.value);
  tape.onBackward([&] {
    dotDown(y.gradient, v.value, kept[4]);
    dotDown(y.gradient, goal.value, kept[5]);
    for (size_t j = 0; j < kept.cols(); ++j)
      kept[4][j] = kept[2][j] * kept[4][j] + kept[3][j] * kept[5][j];
    addScaledColumns(v.gradient, kept[0], y.gradient);
    addScaledColumns(v.gradient, kept[4], goal.value);
  });
  return unit(tape, y);
}

}  // namespace atlas::locks
