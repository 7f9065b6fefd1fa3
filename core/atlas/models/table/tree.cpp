#include "atlas/models/table/tree.hpp"

#include "atlas/format/reader.hpp"
#include "atlas/format/writer.hpp"

namespace atlas {
namespace {

constexpr float kLargestLeafScore = 100;

}  // namespace

size_t Tree::addSplit(const Split& split, bool categorical) {
  const auto own = static_cast<uint8_t>(nodes_.size());
  const float low = categorical ? split.threshold : -std::numeric_limits<float>::infinity();
  nodes_.push_back({split.feature, low, split.threshold, split.gapLeft, {own, own, own, own}, 0});
  ++nodes_.back().next[kLeft];
  return own;
}

size_t Tree::addLeaf(ConstRow scores) {
  const auto own = static_cast<uint8_t>(nodes_.size());
  const auto number = static_cast<uint32_t>(scores_.size() / scores.size());
  nodes_.push_back({0, 0, 0, 0, {own, own, own, own}, number});
  scores_.insert(scores_.end(), scores.begin(), scores.end());
  return own;
}

void Tree::addScores(uint32_t from, ConstRow values, Row sums, float share) const {
  while (!nodes_[from].isLeaf()) {
    const Node& node = nodes_[from];
    if (!std::isnan(values[node.feature])) {
      from = step(from, values);
    } else if (node.gapLeft == 1) {
      from = node.next[kLeft];
    } else {
      if (node.gapLeft > 0) addScores(node.next[kLeft], values, sums, share * node.gapLeft);
      share *= 1 - node.gapLeft;
      from = node.next[kAbove];
    }
  }
  const ConstRow own = scoresOf(from, sums.size());
  for (size_t i = 0; i < sums.size(); ++i) sums[i] += share * own[i];
}

void Tree::write(Writer& out, size_t classes) const {
  for (size_t index = 0; index < nodes_.size(); ++index) {
    const Node& node = nodes_[index];
    out.u32(node.isLeaf() ? 0 : node.feature + 1);
    if (node.isLeaf()) {
      for (const float score : scoresOf(index, classes)) out.f32(score);
    } else {
      out.f32(node.high);
      out.f32(node.gapLeft);
    }
  }
}

void Tree::read(Reader& in, std::span<const SplitFeature> features, size_t classes, size_t depth) {
  const uint32_t feature = in.u32(depth < kMostDepth ? features.size() : 0);
  if (feature == 0) {
    std::vector<float> scores(classes);
    for (float& score : scores) Reader::require(std::abs(score = in.f32()) <= kLargestLeafScore);
    addLeaf(scores);
    return;
  }
  const Split split{feature - 1, in.f32(), in.f32()};
  Reader::require(split.gapLeft >= 0 && split.gapLeft <= 1);
  const size_t own = addSplit(split, features[split.feature].categorical);
  read(in, features, classes, depth + 1);
  beginRight(own);
  read(in, features, classes, depth + 1);
}

}  // namespace atlas
