// A table as a caller has it, and its cells as the floats of a row.
#pragma once

#include <cmath>
#include <concepts>
#include <cstdint>
#include <limits>
#include <string>
#include <string_view>
#include <vector>

namespace atlas {

/// A number, a text or a gap. What a text such as "$5" means is for its column to say.
class Cell {
 public:
  Cell() = default;
  /// NaN is a gap.
  Cell(double number) : number_(number) {}

  Cell(std::integral auto number) : number_(static_cast<double>(number)) {}
  /// "3.5" is a number, and "" or "NA" a gap. "True" is "yes", and "False" is "no".
  Cell(std::string_view text);
  Cell(const std::string& text) : Cell(std::string_view(text)) {}
  Cell(const char* text) : Cell(std::string_view(text)) {}
  Cell(bool flag) : written_(flag ? "yes" : "no"), isText_(true) {}
  /// For a key that a row lacks. It is a gap, unless its column holds sparse counts.
  static Cell absent();

  bool isText() const { return isText_; }
  bool isFlag() const { return written_ == "yes" || written_ == "no"; }
  bool isNumber() const { return !std::isnan(number_); }
  bool isGap() const { return !isText() && !isNumber(); }
  bool isAbsent() const { return isAbsent_; }
  bool isFraction() const { return isNumber() && number_ != std::floor(number_); }
  double number() const { return number_; }
  /// Empty if it did not come as text.
  const std::string& written() const { return written_; }
  /// As the name of a category. It must not be a gap.
  std::string text() const;
  /// The same as version 2 files have it: "01" is "1", and a fraction has six digits.
  std::string roundedText(int digits = 6) const;

 private:
  double number_ = std::numeric_limits<double>::quiet_NaN();
  std::string written_;
  bool isText_ = false;
  bool isAbsent_ = false;
};

/// Rows under the names of their columns. If all names are empty, the columns go by position.
struct Table {
  std::vector<std::string> names;
  std::vector<std::vector<Cell>> rows;
  /// Columns to leave out.
  std::vector<std::string> ignoreColumns{};
  /// Columns whose numbers are categories, such as postcodes.
  std::vector<std::string> categoryColumns{};
  /// Lets it lack columns, and a lesson bring new ones. The neuron's earlier rows get gaps there.
  bool addsColumns = false;
  /// Learns labels such as "?" and "NULL" too, whose rows are otherwise left out.
  bool trustsLabels = false;
};

// In a row of floats a gap is NaN, and a category is a code that is larger than any number. So a
// cell tells its own kind, and a stored row outlasts a change of mind about its column.

constexpr float kGap = std::numeric_limits<float>::quiet_NaN();

/// A hash of the text, so that it is the same in every neuron, whatever came before.
float categoryCode(std::string_view text);
inline bool isCategoryCode(float cell) { return std::abs(cell) >= 0x1p41F; }

/// A column holds categories if its texts are more than slips of the hand would explain.
inline bool holdsCategories(uint64_t texts, uint64_t numbers) { return texts > numbers / 4; }

}  // namespace atlas
