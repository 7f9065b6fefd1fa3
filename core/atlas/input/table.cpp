#include "atlas/input/table.hpp"

#include <bit>
#include <sstream>

#include "atlas/input/cell_text.hpp"
#include "atlas/math/hash.hpp"

namespace atlas {
namespace {

std::string_view withoutOuterSpaces(std::string_view text) {
  while (text.starts_with(' ')) text.remove_prefix(1);
  while (text.ends_with(' ')) text.remove_suffix(1);
  return text;
}

}  // namespace

Cell::Cell(std::string_view text) : written_(withoutOuterSpaces(text)) {
  number_ = numberIn(written_, '.').value_or(number_);
  if (isNumber()) return;
  if (isInAnyCase(written_, "true") || isInAnyCase(written_, "yes")) written_ = "yes";
  if (isInAnyCase(written_, "false") || isInAnyCase(written_, "no")) written_ = "no";
  // An infinity is a fault, not a gap.
  isText_ = !isMissing(written_) || lowerCase(written_).find("inf") != std::string::npos;
}

Cell Cell::absent() {
  Cell cell;
  cell.isAbsent_ = true;
  return cell;
}

std::string Cell::text() const {
  if (written_.empty()) return roundedText(static_cast<float>(number_) == number_ ? 7 : 15);
  // pandas writes whole numbers so, once their column has a gap.
  return isNumber() && written_.ends_with(".0") ? written_.substr(0, written_.size() - 2)
                                                : written_;
}

std::string Cell::roundedText(int digits) const {
  if (isText()) return written_;
  if (!isFraction() && std::abs(number_) < 1e18) return std::to_string(std::llround(number_));
  std::ostringstream text;
  text.imbue(std::locale::classic());
  text.precision(digits);
  text << number_;
  return text.str();
}

float categoryCode(std::string_view text) {
  constexpr auto kFirst = std::bit_cast<uint32_t>(0x1p41F);
  constexpr auto kEnd = std::bit_cast<uint32_t>(std::numeric_limits<float>::infinity());
  uint64_t hash = 0;
  for (const char letter : text) hash = mixHash(hash, static_cast<uint8_t>(letter));
  const auto code = std::bit_cast<float>(static_cast<uint32_t>(kFirst + hash % (kEnd - kFirst)));
  return hash >> 63U == 0 ? code : -code;
}

}  // namespace atlas
