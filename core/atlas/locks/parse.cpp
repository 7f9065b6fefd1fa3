#include "atlas/locks/parse.hpp"

#include <algorithm>
#include <cmath>

#include "atlas/error.hpp"
#include "atlas/locks/agreement.hpp"
#include "atlas/math/decompositions.hpp"
#include "atlas/math/kernels.hpp"
#include "atlas/pictures/filters.hpp"

namespace atlas::locks {
namespace {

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

/// `chances` has each level's probabilities, at any scale. A path's is the product of its classes'.
void takeBestPaths(const Hierarchy& hierarchy, std::vector<Matrix> chances, Parse& parsed) {
  Matrix paths(chances[0].rows(), chances[0].cols());
  Maps alone;
  for (size_t level = 0; level < chances.size(); ++level) {
    Matrix& own = chances[level];
    alone.push_back(largestOfEachColumn(own));
    changeEach(own, [](float chance) { return std::log(chance + 1e-20F); });
    const std::vector<uint8_t> wholes = hierarchy.wholesOn(level);
    for (size_t i = 0; i < wholes.size(); ++i) addScaled(paths[i], 1, own[wholes[i]]);
  }
  parsed.maps = mapsOf(hierarchy, largestOfEachColumn(paths));
  for (size_t pixel = 0; pixel < paths.cols(); ++pixel) {
    size_t level = 0;
    while (level < alone.size() && alone[level][pixel] == parsed.maps[level][pixel]) ++level;
    parsed.validPaths += level == alone.size() ? 1 : 0;
  }
}

Parse parsePatches(Machine& machine, const Sight& sight, size_t rounds, Tape& tape) {
  if (sight.patches().size() == 0) fail("the embedder has not yet seen the picture");
  tape.clear();
  Node& coarse = affine(tape, machine.patchHead().layer, tape.constant(sight.patches()));
  const Matrix scores =
      agreedScores(enlarge(tape, coarse, kPatchesAlong, machine.settings().side).value,
                   sight.glimpse(), machine.hierarchy(), rounds);
  return {mapsOf(machine.hierarchy(), largestOfEachColumn(scores)), scores.cols()};
}

Parse parseColours(Machine& machine, const Glimpse& glimpse, size_t rounds, Pass& pass) {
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
  takeBestPaths(machine.hierarchy(), std::move(sums), parsed);
  return parsed;
}

}  // namespace

Parse parse(Machine& machine, const Sight& sight, size_t rounds, Pass& pass) {
  if (rounds > kMostRounds) fail("rounds must be at most ", kMostRounds, ", not ", rounds);
  return machine.settings().embedder.empty() ? parseColours(machine, sight.glimpse(), rounds, pass)
                                             : parsePatches(machine, sight, rounds, pass.outer);
}

Maps mapsOf(const Hierarchy& hierarchy, const std::vector<uint8_t>& finest) {
  Maps maps;
  for (size_t level = 0; level < hierarchy.levels(); ++level)
    maps.push_back(hierarchy.lifted(finest, level));
  return maps;
}

std::vector<Branch> treeOf(const Maps& maps, size_t side) {
  std::vector<Branch> wholes;
  for (size_t pixel = 0; pixel < side * side; ++pixel) {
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
