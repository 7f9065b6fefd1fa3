#include "atlas/models/table/table_rows.hpp"

#include <numeric>

namespace atlas {
namespace {

// In median rows of its class. One row taught again and again must not become the class.
constexpr double kHeaviestRow = 8;

}  // namespace

TableRows::TableRows(const TablePages& table)
    : samples(table.classes), pages(samples.size()), shares(samples.size()) {
  for (uint32_t page = 0; page < table.pages->size(); ++page) {
    for (const TableEntry& entry : (*table.pages)[page].entries()) {
      samples[entry.label()].merge(entry.rowSample(), table.mostRows);
      pages[entry.label()] = page;
    }
  }
  // Labels are numbered as they came, and that must not matter.
  Rows order = rowsBetween(0, classes());
  std::ranges::stable_sort(order, [this](size_t a, size_t b) {
    return std::ranges::lexicographical_compare(samples[a].hashes(), samples[b].hashes());
  });
  std::vector<double> weights;
  for (const size_t label : order) {
    const RowSample& sample = samples[label];
    std::vector<double> own(sample.weights().begin(), sample.weights().end());
    weights.insert(weights.end(), own.begin(), own.end());
    const double whole = std::accumulate(own.begin(), own.end(), 0.0);
    const double cap = kHeaviestRow * lowerMedian(own);
    double capped = 0;
    for (double& weight : own) capped += weight = std::min(weight, cap);
    shares[label] = sample.totalWeight() * capped / whole;
    for (const double weight : own) {
      all.weights.push_back(static_cast<float>(weight * static_cast<double>(own.size()) / capped));
    }
    all.rows.append(sample.rows());
    all.labels.resize(all.rows.rows(), static_cast<Label>(label));
    hashes.insert(hashes.end(), sample.hashes().begin(), sample.hashes().end());
    if (sample.size() == table.mostRows) lastSureHash = std::min(lastSureHash, hashes.back());
  }
  const auto tenth = weights.begin() + std::ssize(weights) / 10;
  std::ranges::nth_element(weights, tenth);
  usualWeight = *tenth;
  const double sum = std::accumulate(shares.begin(), shares.end(), 0.0);
  for (double& share : shares) share /= sum;
}

}  // namespace atlas
