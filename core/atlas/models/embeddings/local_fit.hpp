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

/// Fills in every term but `taught`, and as each contender's match the distance to the nearest
/// example of any.
void measureEvidence(const ClassIndex& index, ShortRow row, const Neighbourhood& near,
                     const TermColumns& out, size_t outRow);
/// Fills in `taught`, so that the labels which this very row was given share nearly all the
/// probability by their weights.
void addLessons(const Neighbourhood& near, ConstRow weights, const TermColumns& out, size_t outRow);
Strangeness strangenessOf(const ClassIndex& index, const RowEvidence& evidence);

}  // namespace atlas::embeddings
