#pragma once

#include <vector>

#include "atlas/models/embeddings/embeddings_model.hpp"

namespace atlas {

/// Says at which of the waiting examples the evidence for embeddings is derived anew. That takes
/// as long as hundreds of answers, so the examples in between only change their own class.
///
/// It goes by the pages and the waiting examples alone, so answers depend neither on when the
/// neuron was asked before nor on whether it was saved.
class FitSchedule {
 public:
  explicit FitSchedule(const EmbeddingsModel& model);

  /// The next waiting example.
  void add(Label label, float weight);

  /// How many of the waiting examples it has seen, and how many of those belong to the fit.
  size_t seen() const { return seen_; }
  size_t fitted() const { return fitted_; }

 private:
  struct Weights {
    double all = 0;
    double fitted = 0;
  };

  std::vector<Weights> classes_;
  double learned_ = 0;  ///< The examples on pages.
  size_t seen_ = 0;
  size_t fitted_ = 0;
};

}  // namespace atlas
