#include "atlas/locks/machine.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>

#include "atlas/error.hpp"
#include "atlas/locks/sphere.hpp"
#include "atlas/math/decompositions.hpp"
#include "atlas/math/kernels.hpp"

namespace atlas::locks {
namespace {

constexpr size_t kSenses = 6;
constexpr size_t kChannels = 16;
constexpr float kSlurp = 0.1F;
constexpr float kUpSlope = 0.5F;
constexpr float kLargestMachineWeight = 1e3F;
constexpr float kRootDimensions = 4;
static_assert(kRootDimensions * kRootDimensions == kDimensions);

/// How much each pixel differs from the four beside it. Outlines then look alike in any colours,
/// which one example could not teach.
void findContrast(ConstView tones, size_t side, Row contrast) {
  for (size_t at = 0; at < contrast.size(); ++at) {
    const size_t x = at % side;
    const size_t y = at / side;
    float squares = 0;
    for (const size_t other : {x > 0 ? at - 1 : at, x + 1 < side ? at + 1 : at,
                               y > 0 ? at - side : at, y + 1 < side ? at + side : at}) {
      for (size_t c = 0; c < tones.rows(); ++c) {
        const float step = tones[c][at] - tones[c][other];
        squares += step * step;
      }
    }
    contrast[at] = 2 * (std::sqrt(std::sqrt(squares)) - 1);
  }
}

/// Brightness and two opponent colours, in logarithms and standardised over the picture; then y, x
/// and the contrast.
Matrix sensesOf(ConstView colours, size_t side) {
  Matrix senses = Matrix::uninitialized(kSenses, colours.cols());
  const auto place = [&](size_t i) {
    return static_cast<float>(2 * i) / static_cast<float>(side - 1) - 1;
  };
  for (size_t at = 0; at < senses.cols(); ++at) {
    const auto level = [&](size_t c) { return std::log(colours[c][at] + 0.02F); };
    const std::array<float, 3> rgb{level(0), level(1), level(2)};
    senses[0][at] = (rgb[0] + rgb[1] + rgb[2]) / 3;
    senses[1][at] = rgb[0] - rgb[1];
    senses[2][at] = rgb[1] - rgb[2];
    senses[3][at] = place(at / side);
    senses[4][at] = place(at % side);
  }
  const auto count = static_cast<float>(senses.cols());
  for (size_t c = 0; c < 3; ++c) {
    const Row row = senses[c];
    const float mean = std::accumulate(row.begin(), row.end(), 0.0F) / count;
    for (float& value : row) value -= mean;
    scale(row, 1 / (std::sqrt(squaredNorm(row) / count) + 0.02F), row);
  }
  findContrast(senses.view().rowRange(0, 3), side, senses[5]);
  return senses;
}

Matrix gaussianSquare(Random& random) {
  Matrix square(kDimensions, kDimensions);
  for (size_t i = 0; i < kDimensions; ++i) {
    for (float& value : square[i]) value = random.gaussian() / kRootDimensions;
  }
  return square;
}

Node& twoLayers(Tape& tape, Node& first, float slope, Node& second, Node& v) {
  return linear(tape, second, rectify(tape, linear(tape, first, v), slope));
}

Node& detached(Tape& tape, const Node& node) {
  Node& fixed = tape.constant(node.value);
  tape.detach(fixed.value);
  return fixed;
}

}  // namespace

Settings Settings::usualFor(const std::string& embedder) {
  return embedder.empty() ? Settings() : Settings{.side = 96, .rounds = 4, .embedder = embedder};
}

void Settings::check() const {
  const bool small = embedder.empty();
  if (!small && embedder != kPatchEmbedder)
    fail("the embedder for locks must be ", kPatchEmbedder, ", not \"", embedder, "\"");
  if (!small && (wholeVote || neighbours != 1))
    fail("vote and neighbours are for the small encoder, not for an embedder");
  const size_t most = small ? 128 : 256;
  if (side < 8 || side > most) fail("the side must be from 8 to ", most, " pixels, not ", side);
  if (rounds > kMostRounds) fail("rounds must be at most ", kMostRounds, ", not ", rounds);
  if (neighbours < 1 || neighbours > kMostNeighbours) {
    fail("neighbours must be from 1 to ", kMostNeighbours, ", not ", neighbours);
  }
}

float Pair::misalignment(Tape& tape) {
  Matrix identity(kDimensions, kDimensions);
  for (size_t i = 0; i < kDimensions; ++i) identity[i][i] = 1;
  float loss = 0;
  for (size_t i = 0; i < 2; ++i) {
    loss += squaredError(tape, linear(tape, down[i], tape.constant(up[i].value)), identity,
                         0.5F / kDimensions);
  }
  return loss;
}

Machine::Machine(Hierarchy hierarchy, const Settings& settings, std::vector<uint8_t> taught)
    : hierarchy_(std::move(hierarchy)), settings_(settings), taught_(std::move(taught)) {
  settings.check();
  if (!settings.embedder.empty()) {
    patchHead_ = {Layer::zero(hierarchy_[0].size(), kFeatures), Node::weight(Matrix(1, kFeatures))};
    return;
  }
  pairs_.resize(hierarchy_.levels() - 1);
  Random random(settings.seed);
  for (size_t i = 0; i < convolutions_.size(); ++i) {
    convolutions_[i] = Layer::drawn(kChannels, 9 * (i == 0 ? kSenses : kChannels), random);
  }
  columns_ = Layer::drawn(hierarchy_.levels() * kDimensions, kChannels, random);
  for (Pair& pair : pairs_) {
    for (size_t i = 0; i < 2; ++i) {
      // A Gaussian matrix is too badly conditioned for its mirror to learn the inverse.
      pair.up[i] = Node::weight(gaussianSquare(random));
      orthonormalize(pair.up[i].value);
      pair.down[i] = Node::weight(gaussianSquare(random));
    }
  }
  for (size_t level = 0; level < hierarchy_.levels(); ++level) {
    heads_.push_back(Layer::drawn(hierarchy_[level].size(), kDimensions, random));
  }
}

Sight Machine::sightOf(const Scene& scene, const Ordeal& ordeal, uint64_t seed) const {
  if (settings_.embedder.empty()) return Sight(ordeal.glimpseOf(scene, seed));
  Glimpse samples = ordeal.turned(scene);
  ordeal.spoil(samples, seed);
  return {std::move(samples), settings_.quarterTurns ? patchHead_.upright.value[0] : ConstRow()};
}

void Machine::look(ConstView colours, size_t rounds, size_t neighbours, Pass& pass) {
  pass.outer.clear();
  pass.inner.clear();
  encode(colours, pass);
  pass.disagreement.assign(pairs_.size(), 0);
  for (size_t level = 0; level < pairs_.size(); ++level) agree(level, rounds, neighbours, pass);
  pass.scores.clear();
  for (size_t level = 0; level < heads_.size(); ++level) {
    Node& scaled = rowsOf(pass.outer, *pass.column[level], 0, kDimensions, kRootDimensions);
    pass.scores.push_back(&affine(pass.outer, heads_[level], scaled));
  }
}

void Machine::encode(ConstView colours, Pass& pass) {
  Tape& tape = pass.outer;
  Node* hidden = &tape.constant(sensesOf(colours, settings_.side));
  for (size_t i = 0; i < convolutions_.size(); ++i) {
    Node& next =
        rectify(tape, convolve(tape, convolutions_[i], *hidden, settings_.side, size_t{1} << i), 0);
    hidden = i == 0 ? &next : &add(tape, next, *hidden);
  }
  Node& all = affine(tape, columns_, *hidden);
  pass.column.clear();
  for (size_t level = 0; level < heads_.size(); ++level) {
    pass.column.push_back(&unit(tape, rowsOf(tape, all, level * kDimensions, kDimensions)));
  }
}

void Machine::agree(size_t level, size_t rounds, size_t neighbours, Pass& pass) {
  Tape& outer = pass.outer;
  Tape& inner = pass.inner;
  auto& [up, down] = pairs_[level];
  const auto disc = [&](size_t on) { return Disc{settings_.side, on < 2 ? 1 : 2, neighbours}; };
  for (size_t round = 0; round < rounds; ++round) {
    Node& part = attend(outer, *pass.column[level], disc(level));
    Node& before = *pass.column[level + 1];
    Node& vote = unit(outer, twoLayers(outer, up[0], kUpSlope, up[1], part));
    Node& counted = settings_.wholeVote ? vote : project(outer, vote, before);
    Node& whole = unit(outer, add(outer, attend(outer, before, disc(level + 1)), counted));

    Node& expected = twoLayers(inner, down[1], 1 / kUpSlope, down[0], detached(inner, whole));
    pass.disagreement[level] += squaredError(inner, expected, detached(inner, part).value,
                                             1 / static_cast<float>(rounds * part.value.cols()));
    pass.column[level] = &slerp(outer, part, unit(outer, detached(outer, expected)), kSlurp);
    pass.column[level + 1] = &whole;
  }
}

Weights Machine::outerWeights() {
  Weights weights;
  const auto take = [&](Layer& layer) {
    weights.push_back(&layer.weights);
    weights.push_back(&layer.bias);
  };
  std::ranges::for_each(convolutions_, take);
  take(columns_);
  for (Pair& pair : pairs_) {
    for (Node& layer : pair.up) weights.push_back(&layer);
  }
  std::ranges::for_each(heads_, take);
  return weights;
}

Weights Machine::topDownWeights() {
  Weights weights;
  for (Pair& pair : pairs_) {
    for (Node& layer : pair.down) weights.push_back(&layer);
  }
  return weights;
}

Weights Machine::allWeights() {
  if (!settings_.embedder.empty())
    return {&patchHead_.layer.weights, &patchHead_.layer.bias, &patchHead_.upright};
  Weights weights = outerWeights();
  std::ranges::copy(topDownWeights(), std::back_inserter(weights));
  return weights;
}

Bytes Machine::save() {
  const auto contents = [this](Writer& out) {
    for (const size_t size : {settings_.side, settings_.rounds, settings_.neighbours})
      out.u32(size);
    for (const bool flag : {settings_.wholeVote, settings_.quarterTurns}) out.u8(flag ? 1 : 0);
    out.u64(settings_.seed);
    hierarchy_.write(out);
    for (const uint8_t label : taught_) out.u8(label);
    for (const Node* weight : allWeights()) out.matrix(weight->value);
  };
  const auto name = [this](Writer& out) { out.text(settings_.embedder); };
  return Writer::file(kLocksFile, Encoding::exact, [&](Writer& out) {
    if (!settings_.embedder.empty()) out.section("embedder", name);
    out.section("machine", contents);
  });
}

Machine Machine::load(std::span<const uint8_t> file) {
  if (holds(file, kNeuronFile)) fail("the file holds a neuron, not a locks model");
  Reader in(ByteSource::of(file), kLocksFile);
  const std::string embedder = in.has("embedder") ? in.section("embedder").text() : "";
  in.section("machine");
  const Settings settings{in.u32(),      in.u32(), in.u32(), in.u8(1) == 1,
                          in.u8(1) == 1, in.u64(), embedder};
  Machine machine(Hierarchy::read(in), settings, {});
  machine.taught_.resize(settings.side * settings.side);
  for (uint8_t& label : machine.taught_) {
    label = in.u8();
    Reader::require(label == kIgnored || label < machine.hierarchy_[0].size());
  }
  for (Node* weight : machine.allWeights()) {
    Matrix& value = weight->value;
    value = in.matrix(value.rows(), value.cols());
    for (size_t i = 0; i < value.rows(); ++i)
      Reader::require(allWithin(value[i], kLargestMachineWeight));
  }
  in.finish();
  return machine;
}

}  // namespace atlas::locks
