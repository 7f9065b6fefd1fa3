#pragma once

#include "atlas/forking/steady_rule.hpp"

namespace atlas {

/// Never forks, and holds nothing back. It is for pages that come out the same however their
/// examples are batched.
class InstantRule : public SteadyRule {
 public:
  size_t mostRowsAtOnce() const override { return 4096; }
  std::optional<Decision> decide(const Atlas& atlas, bool /*last*/) override {
    if (waiting().size() == 0) return std::nullopt;
    return assign(atlas, waiting().popFront(waiting().size()));
  }

  void write(Writer& /*out*/) const override {}
  void read(Reader& /*in*/, const Atlas& /*atlas*/) override {}
};

}  // namespace atlas
