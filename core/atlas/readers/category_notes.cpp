#include "atlas/readers/category_notes.hpp"

#include <algorithm>

#include "atlas/input/cell_text.hpp"
#include "atlas/input/table.hpp"

namespace atlas {
namespace {

// Where categories come this often on average, one that comes once may be a slip.
constexpr uint64_t kUsualRepeats = 10;
// More kinds than this of "12 kg" are measurements.
constexpr size_t kMostNumberedCategories = 12;

}  // namespace

void CategoryNotes::add(const std::string& text) {
  ++cells_;
  if (counts_.size() < kMostCategoryNames || counts_.contains(text)) ++counts_[text];
}

std::string CategoryNotes::note(const TableColumn& known, bool learning) const {
  std::map<std::string, std::string> spellings;
  for (const auto& [code, text] : *known.categories) spellings.emplace(lowerCase(text), text);
  size_t numbered = 0;
  for (const auto& [text, count] : counts_) {
    if (known.categories->contains(categoryCode(text))) continue;
    if (const auto [other, first] = spellings.emplace(lowerCase(text), text); !first) {
      return quotedCell(text) + " and " + quotedCell(other->second) + " are different categories";
    }
    if (!learning && known.categories->size() < kMostCategoryNames) {
      return quotedCell(text) + " is a category that the neuron has not learned";
    }
    if (count == 1 && cells_ >= kUsualRepeats * counts_.size()) {
      return quotedCell(text) + " is a category of one row";
    }
    if (learning && isDigit(text.front()) && ++numbered > kMostNumberedCategories) {
      return quotedCell(text) + " is a category, not a number";
    }
  }
  return {};
}

}  // namespace atlas
