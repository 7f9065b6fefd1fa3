#include "atlas/locks/parse.hpp"

#include <algorithm>
#include <utility>

#include "atlas/error.hpp"
#include "atlas/math/decompositions.hpp"
#include "atlas/math/kernels.hpp"

namespace atlas::locks {
namespace {

/// For one of a square's eight symmetries, the pixel that each pixel is taken from. The first
/// four are quarter-turns, and the others mirror too.
std::vector<size_t> originsIn(size_t symmetry, size_t side) {
  std::vector<size_t> origins(side * side);
  for (size_t at = 0; at < origins.size(); ++at) {
    size_t x = at % side;
    size_t y = at / side;
    for (size_t turn = 0; turn < symmetry % 4; ++turn) y = std::exchange(x, side - 1 - y);
    origins[at] = y * side + (symmetry < 4 ? x : side - 1 - x);
  }
  return origins;
}

/// Adds the probabilities of one look to the pixels and classes that they came from.
void addBack(View sums, ConstView probabilities, const std::vector<size_t>& origins,
             const std::vector<uint8_t>& twins) {
  for (size_t i = 0; i < sums.rows(); ++i) {
    const Row sum = sums[twins.empty() ? i : twins[i]];
    for (size_t at = 0; at < origins.size(); ++at) sum[origins[at]] += probabilities[i][at];
  }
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
  for (size_t symmetry = 0; symmetry < (settings.quarterTurns ? 8 : 1); ++symmetry) {
    const std::vector<size_t> origins = originsIn(symmetry, settings.side);
    for (size_t c = 0; c < 3; ++c) {
      std::ranges::transform(origins, colours[c].begin(),
                             [&](size_t at) { return glimpse.colours[c][at]; });
    }
    machine.look(colours, rounds, settings.neighbours, pass);
    for (size_t level = 0; level < pass.scores.size(); ++level) {
      Matrix& scores = pass.scores[level]->value;
      softmax(scores, scores);
      if (symmetry == 0) {
        sums.emplace_back(scores.rows(), scores.cols());
        parsed.column.push_back(pass.column[level]->value);
        parsed.disagreement = pass.disagreement;
      }
      addBack(sums[level], scores, origins,
              symmetry < 4 ? std::vector<uint8_t>() : machine.hierarchy().mirrored(level));
    }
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
