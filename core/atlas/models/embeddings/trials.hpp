#pragma once

#include "atlas/models/embeddings/local_fit.hpp"

namespace atlas::embeddings {

/// How an example was answered by a neuron that lacked it and its near-duplicates.
struct Trial {
  static constexpr size_t kMostRivals = 12;
  /// Only these few bear on which label is the answer.
  static constexpr size_t kCloseRivals = 2;
  /// The fitted terms and then the prior of a rival, or of a group of them, minus the right
  /// class's.
  using Lead = std::array<float, kFittedTerms + 1>;

  uint64_t examples = 0;  ///< That the neuron had had by then.
  float share = 1;        ///< Near-duplicates count as one trial together.
  Strangeness strangeness;
  /// Its class had nothing else, so it shows how an unknown input looks.
  bool alone = false;
  /// It was a close contest among classes of about one size, and so shows which terms to trust.
  bool telling = false;
  size_t rivals = 0;
  std::array<Lead, kMostRivals> leads{};

  void write(Writer& out) const;
  void read(Reader& in);
};

/// Tries up to `count` examples. Which ones depends on the rows and on `draw`, not on their order.
std::vector<Trial> holdTrials(const ClassIndex& whole, const Spacing& spacing, size_t count,
                              uint64_t draw);

}  // namespace atlas::embeddings
