#include "atlas/model/model.hpp"

#include "atlas/error.hpp"
#include "atlas/limits.hpp"

namespace atlas {

void Budget::refuse(std::string_view purpose) const {
  fail("the budget of ", floats, " floats has no room ", purpose);
}

void Model::reorderColumns(std::span<const size_t> /*order*/) {
  fail("cannot merge neurons whose columns are in different orders");
}

std::vector<bool> Model::unlearn(const Batch& /*batch*/) {
  fail("this neuron keeps a summary of its examples, so it cannot take single ones back: ",
       "forget their label or their page, and teach the others again");
}

std::vector<double> Model::priors() const {
  std::vector<double> counts(classes_);
  for (size_t page = 0; page < pages(); ++page) {
    for (const Label label : labelsOn(page))
      counts[label] += static_cast<double>(entry(page, label)->examples());
  }
  for (const Label label : waitingLabels()) ++counts[label];
  return counts;
}

bool Model::hasRoomFor(size_t entries) const {
  if (budget_.floats == 0) return true;
  for (size_t page = 0; page < pages(); ++page) entries += labelsOn(page).size();
  const std::vector<bool> used = labelsOnPages();
  return entries + std::count(used.begin(), used.end(), false) <= budget_.entries;
}

std::vector<bool> Model::labelsOnPages() const {
  std::vector<bool> used(classes_);
  for (size_t page = 0; page < pages(); ++page) {
    for (const Label label : labelsOn(page)) used[label] = true;
  }
  return used;
}

void checkPageCount(size_t count) {
  if (count > kMostPages) fail("a neuron holds at most ", kMostPages, " pages, not ", count);
}

}  // namespace atlas
