// The evidence on each class for one row, from two small models that are fitted to its neighbours.
// docs/algorithm.md says what each is for.
#pragma once

#include "atlas/model/evidence.hpp"
#include "atlas/models/embeddings/neighbourhood.hpp"

namespace atlas::embeddings {

/// The columns of the evidence. The first three have fitted weights, and the others are in nats.
enum EmbeddingTerm : uint8_t { kAngleTerm, kKernelTerm, kMeanTerm, kPriorTerm, kTaughtTerm };
constexpr size_t kFittedTerms = 3;
constexpr size_t kEmbeddingTerms = 5;

/// How unlike the examples a row is.
struct Strangeness {
  float logGap = 0;  ///< Of the squared distance to the nearest example.
  float cosine = 0;  ///< The best with a class's mean, as the term `angle` measures it.
};

/// The ratio of the fitted terms' weights that validation data chose.
constexpr std::array<float, kFittedTerms> kUsualMix{1, 0.22F, 0};
/// What that mix is multiplied by before any trial.
double usualSharpness(const ClassIndex& index);

/// Fills in every term but `taught`, and as each contender's match the distance to the nearest
/// example of any. Unless `exhaustive`, a fit to a few neighbours is enough where it leaves no
/// doubt.
std::vector<Neighbourhood> measureEvidence(const ClassIndex& index, std::span<const ShortRow> rows,
                                           bool exhaustive, const TermColumns& out);
/// Fills in `taught`, so that the labels which this very row was given share nearly all the
/// probability by their weights.
void addLessons(std::span<const Neighbourhood::Lesson> lessons, ConstRow weights,
                const TermColumns& out, size_t outRow);
Strangeness strangenessOf(const ClassIndex& index, const RowEvidence& evidence);

}  // namespace atlas::embeddings
