// Numbers, times and dates as people and spreadsheets write them.
#pragma once

#include <array>
#include <cmath>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

namespace atlas {

/// Which of two ways to read a text, where only its column can tell.
enum class Convention : uint8_t { unknown, pointOrMonthFirst, commaOrDayFirst };

struct Written {
  /// By each convention, or NaN where it does not fit.
  std::array<double, 2> values{NAN, NAN};
  std::string unit{};

  double by(Convention way) const { return values[way == Convention::commaOrDayFirst ? 1 : 0]; }
  /// As 1.234 and 01/02/2024 are.
  bool ambiguous() const { return values[0] < values[1] || values[0] > values[1]; }
  /// The one convention that fits.
  Convention shows() const {
    return std::isnan(values[0])   ? Convention::commaOrDayFirst
           : std::isnan(values[1]) ? Convention::pointOrMonthFirst
                                   : Convention::unknown;
  }
};

/// Such as 1,163.74, $5, (0.69), 13.5% or 78.5 kg, with the number as it is written. A time of day
/// or a duration, such as 13:45, is in seconds.
std::optional<Written> quantityIn(std::string_view text);
/// Whether it is none or a usual one. Any other may be part of a name, as in "2nd" or "4K".
bool isUsualUnit(std::string_view unit);
/// In any form with a usual unit, and by either convention. It serves only to judge a column.
std::optional<double> numberIn(std::string_view cell);

/// In seconds since 1970, by the clock as it is written, whatever its time zone.
std::optional<Written> dateIn(std::string_view text);

}  // namespace atlas
