#pragma once

#include "atlas/model/paged_model.hpp"
#include "atlas/models/embeddings/embedding_entry.hpp"

namespace atlas {

/// For the output of another model. It pools each class over its pages to answer, so a new page
/// would add nothing but floats, and it never forks.
class EmbeddingsModel final : public PagedModel<EmbeddingEntry> {
 public:
  using PagedModel::PagedModel;

  std::vector<Term> terms() const override;
  std::unique_ptr<const Predictor> predictor(const Predictor* earlier) const override;
};

}  // namespace atlas
