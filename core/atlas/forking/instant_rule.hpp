#pragma once

#include "atlas/forking/steady_rule.hpp"

namespace atlas {

/// For tables, whose pages come out the same however their rows are batched. It never forks, and
/// learns a batch at once.
///
/// Only a row that comes alone may wait, while it adds little to its class. Every change of a page
/// has the scales and histograms derived anew, which costs as much as a hundred answers.
class InstantRule : public SteadyRule {
 public:
  size_t mostRowsAtOnce() const override { return 4096; }
  void add(Batch batch) override;
  std::optional<Decision> decide(const Atlas& atlas, bool last) override;

  void write(Writer& out) const override;
  void read(Reader& in, const Atlas& atlas) override;

 private:
  bool mayWait(const Atlas& atlas) const;

  /// The weight of the latest row if it came alone, and else 0.
  float loneWeight_ = 0;
};

}  // namespace atlas
