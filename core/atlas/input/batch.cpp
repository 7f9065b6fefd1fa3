#include "atlas/input/batch.hpp"

#include <algorithm>
#include <map>

#include "atlas/format/reader.hpp"
#include "atlas/format/writer.hpp"
#include "atlas/limits.hpp"
#include "atlas/math/threads.hpp"

namespace atlas {

Batch Batch::like(BatchView original, Matrix rows) {
  std::vector<float> weights(original.weights.begin(), original.weights.end());
  weights.resize(original.labels.size(), 1);
  return {std::move(rows), {original.labels.begin(), original.labels.end()}, std::move(weights)};
}

Batch Batch::select(std::span<const size_t> chosen) const {
  return {Matrix::gather(rows, chosen), pick(labels, chosen), pick(weights, chosen),
          codes.rows() > 0 ? Matrix::gather(codes, chosen) : Matrix()};
}

void Batch::append(const Batch& other, size_t first, size_t count) {
  rows.append(other.rows.view().rowRange(first, count));
  if (other.codes.rows() > 0) codes.append(other.codes.view().rowRange(first, count));
  for (size_t row = first; row < first + count; ++row) {
    labels.push_back(other.labels[row]);
    weights.push_back(other.weights[row]);
  }
}

void Batch::truncate(size_t count) {
  rows.truncate(count);
  codes.truncate(count);
  labels.resize(count);
  weights.resize(count);
}

void Batch::write(Writer& out) const {
  out.u32(size());
  for (const Label label : labels) out.u32(label);
  for (const float weight : weights) out.f32(weight);
  out.matrix(rows);
}

Batch Batch::read(Reader& in, size_t mostRows, size_t cols, size_t knownLabels) {
  Batch batch;
  batch.labels.resize(in.count(mostRows));
  for (Label& label : batch.labels) {
    label = in.u32();
    Reader::require(label < knownLabels);
  }
  while (batch.weights.size() < batch.labels.size()) {
    batch.weights.push_back(in.version() == 1 ? 1 : in.f32());
    Reader::require(batch.weights.back() >= 1 / kLargestWeight &&
                    batch.weights.back() <= kLargestWeight);
  }
  batch.rows = in.matrix(batch.labels.size(), cols);
  return batch;
}

std::vector<std::pair<Label, Rows>> rowsByLabel(std::span<const Label> labels) {
  std::map<Label, Rows> groups;
  for (size_t row = 0; row < labels.size(); ++row) groups[labels[row]].push_back(row);
  return {std::make_move_iterator(groups.begin()), std::make_move_iterator(groups.end())};
}

std::vector<std::pair<Label, Rows>> tasksByLabel(std::span<const Label> labels) {
  std::vector<std::pair<Label, Rows>> classes = rowsByLabel(labels);
  if (threads() > 1)
    std::ranges::sort(classes, std::greater(), [](const auto& each) { return each.second.size(); });
  return classes;
}

std::vector<std::optional<Label>> replacing(Label label, std::optional<Label> with, size_t labels) {
  std::vector<std::optional<Label>> all(labels);
  for (Label each = 0; each < labels; ++each) all[each] = each == label ? with : each;
  return all;
}

}  // namespace atlas
