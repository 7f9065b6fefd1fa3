#pragma once

#include <vector>

#include "atlas/memory/page.hpp"

namespace atlas {

/// For a neuron without `follow`: notices when the new examples of a label contradict a page.
///
/// An example contradicts it if it lies nearer to another class than to its own, and its class's
/// earlier examples did not. Only a sample is looked at, and only against its own class, until
/// several in a row lie unusually far from that. So learning is hardly slower. Nothing here bears
/// on an answer, and nothing is saved.
class Contradictions {
 public:
  /// Call before the page learns the batch. Returns the labels that have contradicted it so often
  /// that chance is no explanation.
  std::vector<Label> observe(const Page& page, const Batch& batch);

 private:
  struct Record {
    uint32_t probes = 0;
    uint8_t suspicion = 0;
    uint8_t rest = 0;  ///< Examples to let pass before the next probe.
  };

  std::vector<Record> records_;  ///< By label.
};

}  // namespace atlas
