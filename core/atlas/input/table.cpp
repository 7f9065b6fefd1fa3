#include "atlas/input/table.hpp"

#include <bit>
#include <sstream>

#include "atlas/input/cell_text.hpp"
#include "atlas/math/hash.hpp"

namespace atlas {

Cell::Cell(std::string_view text) {
  while (text.starts_with(' ')) text.remove_prefix(1);
  while (text.ends_with(' ')) text.remove_suffix(1);
  if (const std::optional<double> number = numberIn(text, '.')) {
    number_ = *number;
    return;
  }
  const std::string lower = lowerCase(text);
  if (lower == "true" || lower == "yes") {
    text_ = "yes";
  } else if (lower == "false" || lower == "no") {
    text_ = "no";
  } else if (!isMissing(text) || lower.find("inf") != std::string::npos) {
    text_ = text;  // An infinity is a fault, not a gap.
  }
}

std::string Cell::text() const {
  if (isText()) return text_;
  if (!isFraction() && std::abs(number_) < 1e18) return std::to_string(std::llround(number_));
  std::ostringstream digits;
  digits.imbue(std::locale::classic());
  digits << number_;
  return digits.str();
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
