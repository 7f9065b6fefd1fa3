#pragma once

#include "atlas/forking/fork_policy.hpp"

namespace atlas {

/// The article's fork rule. A batch's familiarity is the mean cosine of its codes with their
/// nearest landmarks on the open page. A batch below 85% of the page's usual is thrown away, and
/// three in a row mean another world. So does a batch of other labels, one of them new to all.
class BatchRule : public ForkPolicy {
 public:
  size_t window() const override { return 0; }
  void add(Batch batch, ExampleQueue& /*waiting*/) override { undecided_ = std::move(batch); }
  std::optional<Decision> decide(const Atlas& atlas, ExampleQueue& waiting, bool last) override;
  Decision assign(const Atlas& atlas, Batch batch) override;
  Step status(const Atlas& atlas) const override { return {.page = atlas.openPage()}; }
  void reset() override { streak_ = 0; }

  void write(Writer& out) const override;
  void read(Reader& in, const Atlas& atlas) override;

 private:
  Batch undecided_;
  uint8_t streak_ = 0;  ///< Unfamiliar batches in a row.
};

}  // namespace atlas
