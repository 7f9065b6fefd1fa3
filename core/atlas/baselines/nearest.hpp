#pragma once

#include <vector>

#include "atlas/math/kernels.hpp"
#include "atlas/streams/learner.hpp"

namespace atlas {

/// Keeps every example, and answers with the label of the nearest.
class NearestNeighbour : public Learner {
 public:
  void learn(ConstView images, LabelSpan labels) override {
    images_.append(images);
    labels_.insert(labels_.end(), labels.begin(), labels.end());
    for (size_t i = 0; i < images.rows(); ++i) norms_.push_back(squaredNorm(images[i]));
  }

  /// The least ‖x − e‖² is the largest x·e − ‖e‖² / 2.
  std::vector<size_t> classify(ConstView images) override {
    if (columns_.cols() != images_.rows()) columns_ = transposed(images_);
    Matrix scores = product(images, columns_);
    for (size_t i = 0; i < scores.rows(); ++i) addScaled(scores[i], -0.5F, norms_);
    std::vector<size_t> answers = bestOfEachRow(scores);
    for (size_t& answer : answers) answer = labels_[answer];
    return answers;
  }

  size_t floats() const override { return images_.size() + labels_.size(); }

 private:
  Matrix images_;
  Matrix columns_;
  std::vector<float> norms_;
  std::vector<size_t> labels_;
};

}  // namespace atlas
