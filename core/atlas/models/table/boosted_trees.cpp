#include "atlas/models/table/boosted_trees.hpp"

#include <array>

#include "atlas/format/reader.hpp"
#include "atlas/format/writer.hpp"
#include "atlas/math/kernels.hpp"
#include "atlas/models/table/interactions.hpp"

namespace atlas {
namespace {

// Each tree computes a probability for every row and class.
constexpr size_t kMostTreeScores = 1'600'000;
// More rows are not misled by noise, and in a wider table many weak columns add up.
constexpr size_t kMostRowsToRestart = 1024;
constexpr size_t kMostFeaturesToRestart = 16;
// A column is noise if it has gained less than this share of what the best one has. That must have
// gained this many nats, or the trees have found nothing to tell the others from.
constexpr double kShareOfBestGain = 0.01;
constexpr double kLeastBestGain = 20;

}  // namespace

std::vector<float> BoostedTrees::probabilities(ConstRow row, std::optional<size_t> only) const {
  std::vector<float> scores(labels.size());
  if (chains.empty()) return scores;
  std::vector<float> values(features.size());
  for (size_t i = 0; i < values.size(); ++i) {
    values[i] = features[i].of(row[features[i].column], row[features[i].partner]);
  }
  const auto asked = only ? std::span(chains).subspan(*only, 1) : std::span(chains);
  for (const Chain& chain : asked) {
    addScaled(scores, 1, chain.base);
    // The trees take their steps in turn, so that the processor can take them side by side.
    const std::span<const Tree> trees = chain.trees;
    std::array<uint32_t, kTreesPerChain> nodes{};
    for (size_t depth = 0; depth < Tree::kMostDepth; ++depth) {
      for (size_t i = 0; i < trees.size(); ++i) {
        nodes[i] = trees[i].step(nodes[i], values);
      }
    }
    for (size_t i = 0; i < trees.size(); ++i) {
      if (!trees[i].isLeaf(nodes[i])) {
        trees[i].addScores(nodes[i], values, scores);
        continue;
      }
      const ConstRow own = trees[i].scoresOf(nodes[i], scores.size());
      for (size_t label = 0; label < own.size(); ++label) scores[label] += own[label];
    }
  }
  const float perChain = 1 / static_cast<float>(asked.size());
  scale(scores, 1 / exponentials(scores, perChain, scores, largestOf(scores)), scores);
  return scores;
}

std::vector<double> BoostedTrees::gains() const {
  if (chains.empty()) return {};
  std::vector<double> sums(chains.front().gains.size());
  for (const Chain& chain : chains) {
    for (size_t col = 0; col < sums.size(); ++col) sums[col] += chain.gains[col];
  }
  return sums;
}

void BoostedTrees::write(Writer& out) const {
  out.u32(labels.size());
  for (const Label label : labels) out.u32(label);
  out.u32(features.size());
  for (const auto& [column, partner, slope, categorical] : features) {
    out.u32(column);
    out.u32(partner);
    out.f32(slope);
    out.u8(categorical ? 1 : 0);
  }
  for (const Chain& chain : chains) {
    for (const float score : chain.base) out.f32(score);
    for (const double gain : chain.gains) out.f64(gain);
    for (const Tree& tree : chain.trees) tree.write(out, labels.size());
  }
}

BoostedTrees BoostedTrees::read(Reader& in, size_t width, size_t knownLabels) {
  BoostedTrees all;
  for (size_t left = in.count(std::min(knownLabels, kMostClasses)); left > 0; --left) {
    const Label label = in.u32(knownLabels - 1);
    Reader::require(std::ranges::count(all.labels, label) == 0);
    all.labels.push_back(label);
  }
  for (size_t left = in.count(2 * width); left > 0; --left) {
    all.features.push_back({in.u32(width - 1), in.u32(width - 1), in.f32(), in.u8(1) == 1});
  }
  Reader::require(all.labels.empty() || !all.features.empty());
  all.chains.resize(all.labels.empty() ? 0 : kChains);
  for (Chain& chain : all.chains) {
    while (chain.base.size() < all.labels.size()) {
      Reader::require(std::abs(chain.base.emplace_back(in.f32())) < 1000);
    }
    while (chain.gains.size() < width) {
      const double gain = chain.gains.emplace_back(in.f64());
      Reader::require(gain >= 0 && gain < 1e100);
    }
    chain.trees.resize(kTreesPerChain);
    for (Tree& tree : chain.trees) tree.read(in, all.features, all.labels.size());
  }
  return all;
}

Booster::Booster(const TrainingRows& rows) {
  const size_t most = std::min(kMostTreeScores / rows.classes, size_t{RankedRows::kGapRank} - 4096);
  rows.size() > most ? begin(rows.select(rows.sample(most))) : begin(rows);
}

void Booster::begin(const TrainingRows& rows) {
  std::vector<Label> labels;
  Bag whole;
  for (const Label label : rows.labels) {
    if (labels.empty() || labels.back() != label) labels.push_back(label);
    whole.truths.push_back(labels.size() - 1);
  }
  // Rows whose hashes were made to defeat the sample could have left too many.
  if (labels.size() < 2 || labels.size() > BoostedTrees::kMostClasses ||
      rows.size() >= RankedRows::kGapRank) {
    return;
  }
  whole.weights = rows.weights;
  // Squares of larger sums would overflow.
  for (float& weight : whole.weights) weight = std::min(weight, 1e9F);
  whole.classes = labels.size();
  trees_.labels = labels;
  ranked_ = std::make_unique<const RankedRows>(rows);
  trees_.features = ranked_->features;
  tried_ = rowsBetween(0, trees_.features.size());
  mayRestart_ = rows.size() <= kMostRowsToRestart && !tried_.empty() &&
                tried_.size() <= kMostFeaturesToRestart;
  if (Rows together = featuresThatDecideTogether(*ranked_, whole.truths); !together.empty()) {
    tried_ = std::move(together);
    mayRestart_ = false;
  }
  for (size_t index = 0; index < BoostedTrees::kChains; ++index) {
    Bag& bag = bags_.emplace_back(whole);
    Chain& chain = trees_.chains.emplace_back();
    chain.gains.resize(rows.columns.rows());
    chain.trees.reserve(BoostedTrees::kTreesPerChain);
    chain.base.assign(bag.classes, 0.5F);
    for (size_t row = 0; row < rows.size(); ++row) {
      if (BoostedTrees::chainWithout(rows.foldOf(row)) == index) continue;
      bag.rows.push_back(row);
      chain.base[bag.truths[row]] += bag.weights[row];
    }
    scale(chain.base, 1 / sumOf(chain.base), chain.base);
    logarithms(chain.base);
  }
}

void Booster::addTree(size_t index) {
  Bag& bag = bags_[index];
  Chain& chain = trees_.chains[index];
  if (chain.trees.empty()) {
    bag.scores.resize(bag.truths.size() * bag.classes);
    for (size_t i = 0; i < bag.scores.size(); ++i) bag.scores[i] = chain.base[i % bag.classes];
  }
  GrownTree grown =
      growTree(*ranked_, tried_, bag, index * BoostedTrees::kTreesPerChain + chain.trees.size());
  for (const uint16_t row : bag.rows) {
    const ConstRow steps = grown.tree.scoresOf(grown.leaves[row], bag.classes);
    for (size_t i = 0; i < steps.size(); ++i) bag.scores[row * bag.classes + i] += steps[i];
  }
  for (const auto& [number, gain] : grown.gains) {
    const SplitFeature& feature = trees_.features[number];
    chain.gains[feature.column] += gain / 2;
    chain.gains[feature.slope == 0 ? feature.column : feature.partner] += gain / 2;
  }
  chain.trees.push_back(std::move(grown.tree));
  if (isGrown(index) && !mayRestart_) bag = {};
}

bool Booster::restartWithoutNoise() {
  if (!mayRestart_) return false;
  const std::vector<double> gains = trees_.gains();
  const double best = std::ranges::max(gains);
  Rows useful = rowsWhere(trees_.features.size(), [&](size_t number) {
    const SplitFeature& feature = trees_.features[number];
    const double ofPartner = feature.slope == 0 ? 0 : gains[feature.partner];
    return std::max(gains[feature.column], ofPartner) > kShareOfBestGain * best;
  });
  mayRestart_ = false;
  if (best < kLeastBestGain || 2 * useful.size() > tried_.size()) return false;
  tried_ = std::move(useful);
  for (Chain& chain : trees_.chains) {
    chain.trees.clear();
    std::ranges::fill(chain.gains, 0);
  }
  return true;
}

}  // namespace atlas
