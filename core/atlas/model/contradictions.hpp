#pragma once

#include <vector>

#include "atlas/model/column_metric.hpp"
#include "atlas/model/model.hpp"

namespace atlas {

/// Notices when the new examples of a label contradict a page.
///
/// An example contradicts it if it lies nearer to another class than to its own, and its class's
/// earlier examples did not. Only a sample is looked at, and only against its own class, until
/// several in a row lie unusually far from that. So learning is hardly slower. Nothing here bears
/// on an answer, and nothing is saved.
class Contradictions {
 public:
  explicit Contradictions(ColumnUnits units = ColumnUnits::shared) : units_(units) {}

  /// Call before the open page, which has that many classes, learns the batch. It adds the labels
  /// that have contradicted it so often that chance is no explanation.
  void observe(const Model& model, size_t classes, const Batch& batch, std::vector<Label>& found);
  void clear() { records_.clear(); }

 private:
  struct Record {
    uint32_t probes = 0;
    uint8_t suspicion = 0;
    uint8_t rest = 0;  ///< Examples to let pass before the next probe.
  };

  ColumnUnits units_;
  std::vector<Record> records_;  ///< By label.
};

}  // namespace atlas
