#include "atlas/readers/csv_labels.hpp"

#include <algorithm>
#include <cmath>

#include "atlas/error.hpp"
#include "atlas/readers/cells.hpp"

namespace atlas {
namespace {

// Among more columns than this, one of few whole numbers is one of a series, as pixels are.
constexpr size_t kMostColumnsOfRecord = 12;

[[noreturn]] void refuseBoth(const CsvShape& shape, size_t one, size_t other) {
  const auto [left, right] = std::minmax(one, other);
  fail("line ", shape.sample.front().line, ": the labels could be in ",
       columnName(shape.names[left], left), " or in ", columnName(shape.names[right], right),
       kNameTheLabels);
}

Rows withClassNames(const CsvShape& shape, Rows candidates) {
  std::erase_if(candidates, [&](size_t col) { return !ColumnContents(shape, col).classNames(); });
  return candidates;
}

/// Words are as often a category as the label: `Survived,Sex,Age,Fare`. So an end that holds a few
/// numbers again and again is as likely, and beside words in the last column, one that holds two.
void refuseNumberedRival(const CsvShape& shape, const Rows& all, size_t words) {
  if (all.size() < 3) return;
  const size_t mostValues = words == all.back() ? 2 : 10;
  for (const auto& [end, beside] : {std::pair(all.back(), all[all.size() - 2]), {all[0], all[1]}}) {
    const ColumnContents own(shape, end);
    const size_t values = own.values.size();
    const ColumnContents next(shape, beside);
    const bool series = next.classNumbers() && (all.size() > kMostColumnsOfRecord ||
                                                (words == all.back() && next.values.size() <= 2));
    if (end != words && own.classNumbers() && values > 1 && values <= mostValues &&
        2 * values <= own.rows && !series) {
      refuseBoth(shape, words, end);
    }
  }
}

size_t labelAtAnEnd(const CsvShape& shape, const Rows& all) {
  const ColumnContents first(shape, all.front());
  const ColumnContents last(shape, all.back());
  // A picture's corner hardly varies. Nor do the first labels of a sorted file, but the column
  // beside them does.
  const auto corner = [&](const ColumnContents& end, size_t beside, const ColumnContents& other) {
    return all.size() > 64 && end.mostlySame() && ColumnContents(shape, beside).mostlySame() &&
           !other.mostlySame();
  };
  const bool atLeft = first.classNumbers() && !corner(first, all[1], last);
  const bool atRight = last.classNumbers() && !corner(last, all[all.size() - 2], first);
  if (atLeft && atRight) refuseBoth(shape, all.front(), all.back());
  if (!atLeft && !atRight) {
    fail("line ", shape.sample.front().line, ": no column looks like labels", kNameTheLabels);
  }
  return atLeft ? all.front() : all.back();
}

}  // namespace

ColumnContents::ColumnContents(const CsvShape& shape, size_t col) : rows(shape.sample.size()) {
  const double first = numberIn(shape.sample.front()[col]).value_or(-1);
  for (size_t i = 0; i < rows; ++i) {
    const std::string_view cell = shape.sample[i][col];
    const std::optional<double> number = numberIn(cell);
    if (!number && !isMissing(cell)) {
      ++words;
      texts.insert(cell);
    }
    // A last row may be a footer, of which the reader has more to say.
    if (number || i + 1 < rows) counting &= number == first + static_cast<double>(i);
    if (!number) continue;
    whole &= *number == std::floor(*number);
    ++values[*number];
  }
  counting &= first == 0 || first == 1;
}

bool ColumnContents::classNames() const {
  if (!text() || !whole) return false;
  return rows <= 12 || 10 * texts.size() < 9 * rows;
}

bool ColumnContents::classNumbers() const {
  if (!whole || values.empty()) return false;
  const double span = values.rbegin()->first - values.begin()->first;
  return span < std::max(10.0, 2.0 * static_cast<double>(values.size())) ||
         4 * values.size() <= rows;
}

bool ColumnContents::mostlySame() const {
  return std::ranges::any_of(values, [this](auto each) { return 10 * each.second >= 8 * rows; });
}

std::optional<size_t> labelByName(const CsvShape& shape, const Rows& candidates) {
  const bool coordinates = std::ranges::any_of(
      shape.names, [](const std::string& name) { return lowerCase(name) == "x"; });
  for (const int rank : {2, 1}) {
    Rows named;
    for (const size_t col : candidates) {
      if (labelRank(shape.names[col]) != rank) continue;
      const ColumnContents own(shape, col);
      const bool measured =
          lowerCase(shape.names[col]) == "y" && !own.text() &&
          (!own.whole || coordinates || !withClassNames(shape, candidates).empty());
      if (!measured) named.push_back(col);
    }
    if (named.size() > 1) refuseBoth(shape, named[0], named[1]);
    if (named.empty()) continue;
    // Amid other categories, "class" or "category" may be just one more.
    if (rank == 1 && named[0] != candidates.front() && named[0] != candidates.back()) {
      for (const size_t other : withClassNames(shape, candidates)) {
        if (other != named[0]) refuseBoth(shape, named[0], other);
      }
    }
    return named[0];
  }
  return std::nullopt;
}

size_t labelByContents(const CsvShape& shape, const Rows& candidates) {
  if (candidates.size() < 2) fail("needs a column of labels and one of inputs at least");
  const Rows worded = withClassNames(shape, candidates);
  if (worded.empty()) return labelAtAnEnd(shape, candidates);
  if (worded.size() > 1) refuseBoth(shape, worded.front(), worded.back());
  refuseNumberedRival(shape, candidates, worded.front());
  return worded.front();
}

}  // namespace atlas
