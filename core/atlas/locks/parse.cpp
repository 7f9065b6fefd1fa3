#include "atlas/locks/parse.hpp"

#include <algorithm>

#include "atlas/error.hpp"
#include "atlas/math/decompositions.hpp"
#include "atlas/math/kernels.hpp"

namespace atlas::locks {
namespace {

Matrix quarterTurned(ConstView field, size_t side) {
  Matrix turned = Matrix::uninitialized(field.rows(), field.cols());
  for (size_t i = 0; i < field.rows(); ++i) {
    for (size_t y = 0; y < side; ++y) {
      for (size_t x = 0; x < side; ++x) turned[i][y * side + x] = field[i][x * side + side - 1 - y];
    }
  }
  return turned;
}

std::vector<uint8_t> largestOfEachColumn(ConstView scores) {
  std::vector<uint8_t> best(scores.cols());
  for (size_t i = 1; i < scores.rows(); ++i) {
    for (size_t j = 0; j < best.size(); ++j) {
      if (scores[i][j] > scores[best[j]][j]) best[j] = static_cast<uint8_t>(i);
    }
  }
  return best;
}

}  // namespace

Parse parse(Machine& machine, const Glimpse& glimpse, size_t rounds, Pass& pass) {
  if (rounds > kMostRounds) fail("rounds must be at most ", kMostRounds, ", not ", rounds);
  const Settings& settings = machine.settings();
  Parse parsed;
  std::vector<Matrix> sums;
  Matrix colours = glimpse.colours;
  for (size_t turn = 0; turn < (settings.quarterTurns ? 4 : 1); ++turn) {
    machine.look(colours, rounds, settings.neighbours, pass);
    for (size_t level = 0; level < pass.scores.size(); ++level) {
      Matrix& scores = pass.scores[level]->value;
      softmax(scores, scores);
      if (turn == 0) {
        sums.push_back(scores);
        parsed.column.push_back(pass.column[level]->value);
        parsed.disagreement = pass.disagreement;
      } else {
        accumulate(sums[level], 1, scores);
      }
      // The sums turn with the picture, and after the fourth look both are upright again.
      if (settings.quarterTurns) sums[level] = quarterTurned(sums[level], settings.side);
    }
    colours = quarterTurned(colours, settings.side);
  }
  for (const Matrix& sum : sums) parsed.maps.push_back(largestOfEachColumn(sum));
  return parsed;
}

bool onValidPath(const Hierarchy& hierarchy, const Maps& maps, size_t pixel) {
  for (size_t level = 0; level + 1 < maps.size(); ++level) {
    if (hierarchy[level][maps[level][pixel]].whole != maps[level + 1][pixel]) return false;
  }
  return true;
}

std::vector<Branch> treeOf(const Hierarchy& hierarchy, const Maps& maps, size_t side) {
  std::vector<Branch> wholes;
  for (size_t pixel = 0; pixel < side * side; ++pixel) {
    if (!onValidPath(hierarchy, maps, pixel)) continue;
    const size_t x = pixel % side;
    const size_t y = pixel / side;
    std::vector<Branch>* siblings = &wholes;
    for (size_t level = maps.size(); level-- > 0;) {
      const size_t label = maps[level][pixel];
      auto branch = std::ranges::lower_bound(*siblings, label, {}, &Branch::label);
      if (branch == siblings->end() || branch->label != label) {
        branch = siblings->insert(branch, {level, label, 0, {x, y, x, y}, {}});
      }
      ++branch->pixels;
      Box& box = branch->box;
      box = {std::min(box.left, x), box.top, std::max(box.right, x + 1), y + 1};
      siblings = &branch->parts;
    }
  }
  return wholes;
}

Matrix islandsOf(ConstView vectors) {
  // The same three axes always, so that a colour keeps its meaning from round to round.
  Random random(1);
  Matrix axes(3, vectors.rows());
  for (size_t c = 0; c < 3; ++c) std::ranges::generate(axes[c], [&] { return random.gaussian(); });
  orthonormalize(axes);
  Matrix colours = product(axes, vectors);
  for (size_t c = 0; c < 3; ++c) {
    for (float& value : colours[c]) value = std::clamp(0.55F + 0.8F * value, 0.0F, 1.0F);
  }
  return colours;
}

}  // namespace atlas::locks
