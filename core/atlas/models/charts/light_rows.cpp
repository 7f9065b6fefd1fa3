#include "atlas/models/charts/light_rows.hpp"

#include "atlas/model/very_row.hpp"

namespace atlas {

std::vector<Label> thinLightRows(Batch& batch, std::vector<ClassTotal>& totals) {
  constexpr double kNextToNothing = 0.1;
  std::vector<Label> outweighed;
  Rows kept;
  for (size_t row = 0; row < batch.size(); ++row) {
    const Label label = batch.labels[row];
    ClassTotal& total = totals[label];
    float& weight = batch.weights[row];
    const double usual = std::min(total.meanWeight(), 1.0);
    const double own = std::min(weight, 1.0F);
    if (total.distinctRows > 0 && own < kShareOfLightRow * usual) {
      if (own < usual * lotOf(fingerprintOf(batch.rows[row]))) continue;
      weight = static_cast<float>(usual);
    } else if (usual < kShareOfLightRow * own && total.weight < kNextToNothing * own) {
      std::erase_if(kept, [&](size_t earlier) { return batch.labels[earlier] == label; });
      outweighed.push_back(label);
      total = {};
    }
    total.weight += weight;
    total.distinctRows += 1;
    kept.push_back(row);
  }
  if (kept.size() < batch.size()) batch = batch.select(kept);
  return outweighed;
}

}  // namespace atlas
