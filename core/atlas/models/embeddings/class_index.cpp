#include "atlas/models/embeddings/class_index.hpp"

#include <cmath>

#include "atlas/math/kernels.hpp"

namespace atlas::embeddings {

ClassIndex::ClassIndex(std::vector<ClassParts> classes, size_t width)
    : classes_(classes.size()), centre_(width) {
  for (size_t label = 0; label < size(); ++label) classes_[label].parts = std::move(classes[label]);
  pool(width);

  std::vector<float> centre(width);
  double count = 0;
  double repeats = 0;
  double scatter = 0;
  double widest = 0;
  for (Label label = 0; label < size(); ++label) {
    Class& own = classes_[label];
    const Moments& moments = *own.moments;
    own.trusted = moments.weight > 0 && moments.unit >= kLeastTrust * unit_;
    if (!own.trusted) continue;
    addScaled(centre, 1, moments.mean);
    ++trusted_;
    count += moments.distinct;
    repeats += moments.distinct - 1;
    scatter += moments.distinct * moments.variance();
    const double breadth = moments.variance() * std::log(moments.distinct);
    if (breadth > widest) broadest_ = label;
    widest = std::max(widest, breadth);
  }
  scale(centre, 1 / static_cast<float>(std::max<size_t>(trusted_, 1)), centre);
  centre_.append(centre);
  centreEnergy_ = dot(centre_[0], centre_[0]);
  variance_ = static_cast<float>(scatter / std::max(repeats, 1.0));
  shareOfRepeats_ = static_cast<float>(repeats / std::max(count, 1.0));
  means_.reserve(size());
  for (Class& own : classes_) {
    describe(own);
    means_.push_back(own.mean());
    if (own.trusted) gain_ += own.gain / static_cast<double>(trusted_);
  }
}

const ClassIndex::AllOutposts& ClassIndex::outposts() const {
  return outposts_.get([this] {
    AllOutposts all;
    for (Label label = 0; label < size(); ++label) {
      if (!classes_[label].trusted || classes_[label].rows == 1) continue;
      for (const EmbeddingEntry* part : classes_[label].parts) {
        const auto& [rows, sketches] = part->outposts();
        for (size_t i = 0; i < rows.size(); ++i) {
          all.rows.push_back(rows[i]);
          all.sketches.push_back(sketches[i]);
        }
      }
      all.labels.resize(all.rows.size(), label);
    }
    return all;
  });
}

void ClassIndex::pool(size_t width) {
  for (Class& own : classes_) {
    for (const EmbeddingEntry* part : own.parts) own.rows += part->kept().size();
    if (own.parts.size() == 1) {
      own.moments = &own.parts[0]->moments();
    } else {
      std::vector<const Moments*> parts;
      for (const EmbeddingEntry* part : own.parts) parts.push_back(&part->moments());
      pooled_.push_back(std::make_unique<const Moments>(
          parts.empty() ? Moments::of(KeptExamples(width)) : Moments::of(parts)));
      own.moments = pooled_.back().get();
    }
    rows_ += own.rows;
    unit_ = std::max(unit_, own.moments->unit);
  }
}

void ClassIndex::describe(Class& own) const {
  // These were picked on validation data.
  constexpr float kDoubtOfOne = 0.7F;
  constexpr float kSizePower = -0.17F;
  constexpr float kLeastCoherence = 0.01F;
  constexpr float kAllowance = 0.03F;
  constexpr float kAllowanceOfOne = 0.08F;
  constexpr float kLeastOffset = 1e-4F;
  constexpr float kLogPriorOfNothing = -30;

  const Moments& moments = *own.moments;
  own.inverseLength = 1 / std::sqrt(moments.meanEnergy + 1e-9F);
  own.noise = variance_ / static_cast<float>(std::max(moments.distinct, 1.0));
  own.centreProduct = dot(own.mean(), centre());
  own.offset = std::max(moments.meanEnergy - 2 * own.centreProduct + centreEnergy_, 0.0F);
  const float size = own.size = static_cast<float>(std::clamp(moments.distinct, 1.0, kLargeClass));
  own.gain = (1 - kDoubtOfOne / size) * std::pow(size, kSizePower);
  // The mean of a class that scatters widely is a poor guide, above all if it has few examples.
  const float offset = own.offset + kLeastOffset;
  const float coherence = offset / (offset + moments.variance()) + kLeastCoherence;
  own.allowance = -(kAllowance + kAllowanceOfOne / std::sqrt(size)) * std::log(coherence);
  own.logPrior = moments.weight > 0 ? static_cast<float>(std::log(moments.weight / unit_ / size))
                                    : kLogPriorOfNothing;
}

}  // namespace atlas::embeddings
