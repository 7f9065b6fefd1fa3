#pragma once

#include <vector>

#include "atlas/memory/page.hpp"

namespace atlas {

/// For a neuron without `follow`: notices when the new examples of a label contradict a page.
///
/// An example contradicts it if it lies unusually far from its own class, and nearer to another.
/// While labels keep their meaning, at most half lie unusually far, whatever the classes look like.
/// Only a sample is looked at until one does, so learning is hardly slower. Nothing here bears on
/// an answer, and nothing is saved.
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
