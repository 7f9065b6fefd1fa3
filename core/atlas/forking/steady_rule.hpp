#pragma once

#include "atlas/forking/window_rule.hpp"

namespace atlas {

/// Never forks. It is for neurons that pool each class over its pages to answer, to which a new
/// page would add nothing but floats. Examples still wait for a full window, so that the caller's
/// batches do not matter.
class SteadyRule : public ForkPolicy {
 public:
  size_t mostRowsAtOnce() const override { return kWindowSize; }
  void add(Batch batch) override { waiting().pushBack(std::move(batch)); }

  std::optional<Decision> decide(const Atlas& atlas, bool last) override {
    if (waiting().size() < (last ? 1 : kWindowSize)) return std::nullopt;
    return assign(atlas, waiting().popFront(std::min(waiting().size(), kWindowSize)));
  }
  Decision assign(const Atlas& atlas, Batch batch) override {
    return Decision{status(atlas)}.with({atlas.current, std::move(batch)});
  }
  Step status(const Atlas& atlas) const override {
    return {.page = atlas.current, .familiarity = 1};
  }
  void reset() override {}

  void write(Writer& out) const override { waiting().all().write(out); }
  void read(Reader& in, const Atlas& atlas) override { readWindow(in, atlas, waiting()); }
};

}  // namespace atlas
