#include "atlas/input/cell_forms.hpp"

#include <algorithm>
#include <chrono>
#include <vector>

#include "atlas/input/cell_text.hpp"
#include "atlas/names.hpp"

namespace atlas {
namespace {

constexpr size_t kLongestForm = 48;
constexpr size_t kLongestUnit = 12;
constexpr std::string_view kDigits = "0123456789";
constexpr std::string_view kClockUnit = "h:mm";
constexpr std::string_view kCurrencies = "$|€|£|¥|₹|₩|US$|R$|A$|C$|USD|EUR|GBP|CHF|JPY|kr|zł";
constexpr size_t kNowhere = std::string_view::npos;

/// Without the typesetter's minus, spaces and apostrophe, and Excel's ways to keep a cell as text.
std::string plainSigns(std::string_view text) {
  if (text.size() > 3 && text.starts_with("=\"") && text.ends_with('"'))
    text = text.substr(2, text.size() - 3);
  if (text.starts_with('\'')) text.remove_prefix(1);
  constexpr auto kSigns = std::to_array<std::pair<std::string_view, std::string_view>>(
      {{"−", "-"}, {"–", "-"}, {"\u00A0", " "}, {"\u202F", " "}, {"\u2009", " "}, {"’", "'"}});
  std::string plain(text);
  for (const auto& [sign, ascii] : kSigns) {
    for (size_t at = 0; (at = plain.find(sign)) != kNowhere;) plain.replace(at, sign.size(), ascii);
  }
  return plain;
}

/// NaN unless any thousands before the decimal `mark` are in proper groups.
double groupedNumber(std::string_view text, char mark) {
  const std::string_view whole = text.substr(0, text.find(mark));
  const size_t first = whole.find_first_of(".,' ");
  if (first == kNowhere) return numberIn(text, mark).value_or(NAN);
  const char separator = whole[first];
  const bool address = separator == '.' && whole == text && std::ranges::count(whole, '.') == 3;
  if (first == 0 || first > 3 || whole[0] == '0' || address) return NAN;
  std::string digits(whole.substr(0, first));
  for (size_t at = first, next = 0; at < whole.size(); at = next) {
    next = std::min(whole.find(separator, at + 1), whole.size());
    const bool lakhs = next - at == 3 && separator == ',' && next < whole.size();  // 12,34,567
    if (next - at != 4 && !lakhs) return NAN;
    digits += whole.substr(at + 1, next - at - 1);
  }
  if (!std::ranges::all_of(digits, isDigit)) return NAN;
  return numberIn(digits.append(text.substr(whole.size())), mark).value_or(NAN);
}

/// Seconds, or NaN. A time zone may follow, unless it could be the end of a range: 9:00-17:00.
double clockIn(std::string_view text, bool afterDate) {
  const size_t colon = text.find(':');
  if (colon == kNowhere || colon + 3 > text.size() || !isDigit(text[0])) return NAN;
  double hours = numberIn(text.substr(0, colon), '.').value_or(NAN);
  const double minutes = numberIn(text.substr(colon + 1, 2), '.').value_or(NAN);
  text.remove_prefix(colon + 3);
  double seconds = 0;
  const bool hasSeconds = text.starts_with(':');
  if (hasSeconds) {
    const size_t end = std::min(text.find_first_not_of("0123456789.", 1), text.size());
    seconds = numberIn(text.substr(1, end - 1), '.').value_or(NAN);
    text.remove_prefix(end);
  }
  const std::string rest = lowerCase(text.substr(text.starts_with(' ') ? 1 : 0));
  if (rest == "am" || rest == "pm") {
    hours = std::fmod(hours, 12) + (rest == "pm" ? 12 : 0);
  } else if (!rest.empty() && !afterDate && !(hasSeconds && lists("z|+|-", rest.substr(0, 1)))) {
    return NAN;
  }
  return minutes < 60 && seconds < 61 ? 3600 * hours + 60 * minutes + seconds : NAN;
}

double midnightOf(std::string_view year, int month, std::string_view day) {
  if (day.size() > 2 || (year.size() != 2 && year.size() != 4) || month > 12) return NAN;
  int number = std::stoi(std::string(year));
  if (year.size() == 2) number += number < 69 ? 2000 : 1900;
  const auto date = std::chrono::year(number) / month / std::stoi(std::string(day));
  if (!date.ok()) return NAN;
  return 86400 * static_cast<double>(std::chrono::sys_days(date).time_since_epoch().count());
}

/// From 1, or 0 if the word is no month's name or its start.
int monthNamed(const std::string& word) {
  constexpr auto kMonths = std::to_array<std::string_view>(
      {"january", "february", "march", "april", "may", "june", "july", "august", "september",
       "october", "november", "december"});
  for (size_t month = 0; month < kMonths.size() && word.size() >= 3; ++month) {
    if (kMonths[month].starts_with(word)) return static_cast<int>(month) + 1;
  }
  return 0;
}

/// Of a date without a time. Both values are NaN if it is none.
std::array<double, 2> midnightsIn(std::string_view text) {
  std::vector<std::string> numbers;
  std::string marks;
  int month = 0;
  for (size_t at = 0, end = 0; at < text.size(); at = end) {
    const bool digits = isDigit(text[at]);
    end = digits ? text.find_first_not_of(kDigits, at) : text.find_first_of("0123456789 -/.,", at);
    const std::string word = lowerCase(text.substr(at, end - at));
    if (digits) {
      if (numbers.emplace_back(word).size() > 4) return {NAN, NAN};
    } else if (word.empty()) {
      if (!numbers.empty() && numbers.size() < 3) marks += text[at];
      ++end;
    } else if (monthNamed(word) > 0) {
      month = monthNamed(word);
    } else if (!lists("t|st|nd|rd|th|mon|tue|wed|thu|fri|sat|sun", word.substr(0, 3))) {
      return {NAN, NAN};
    }
  }
  double only = NAN;
  if (month > 0 && numbers.size() == 2) {
    const size_t year = numbers[0].size() == 4 ? 0 : 1;
    only = midnightOf(numbers[year], month, numbers[1 - year]);
  } else if (month == 0 && numbers.size() == 3 && lists("--|//|..", marks)) {
    const auto read = [&](size_t y, size_t m, size_t d) {
      return midnightOf(numbers[y], std::stoi(numbers[m]), numbers[d]);
    };
    if (numbers[0].size() == 4) {
      only = read(0, 1, 2);
    } else if (marks != "..") {
      return {read(2, 0, 1), read(2, 1, 0)};
    } else if (numbers[2].size() == 4) {  // With dots and no century it could be a version.
      only = read(2, 1, 0);
    }
  }
  return {only, only};
}

std::optional<Written> ifAnyFits(Written form) {
  if (std::isnan(form.values[0]) && std::isnan(form.values[1])) return std::nullopt;
  return form;
}

}  // namespace

std::optional<Written> quantityIn(std::string_view text) {
  if (text.size() > kLongestForm || text.find_first_of("0123456789-") == kNowhere) return {};
  const std::string plain = plainSigns(text);
  if (plain.find(':') != kNowhere) {
    const double seconds = clockIn(plain, false);
    return ifAnyFits({{seconds, seconds}, std::string(kClockUnit)});
  }
  size_t first = std::min(plain.find_first_of(kDigits), plain.size());
  if (first > 0 && (plain[first - 1] == '.' || plain[first - 1] == ',')) --first;
  const size_t end = std::max(plain.find_last_of(kDigits) + 1, first);
  std::string before = plain.substr(0, first);
  std::string after = plain.substr(end);
  const auto drop = [](std::string& side, char sign) { return std::erase(side, sign); };
  drop(before, ' ');
  drop(after, ' ');
  drop(before, '+');
  const size_t opened = drop(before, '(');
  const size_t minuses = drop(before, '-') + opened + (after == "-" ? drop(after, '-') : 0);
  if (minuses > 1 || opened != drop(after, ')')) return {};
  if (!before.empty() && !(after.empty() && lists(kCurrencies, before))) return {};
  // Accountants write "$ -" for nothing.
  if (first == end) return before.empty() ? std::nullopt : ifAnyFits({{0, 0}, before});
  if (after.size() > kLongestUnit || after.find_first_of("+-.,;'\"<>_") != kNowhere) return {};
  if (after.size() > 2 && after.ends_with('s')) after.pop_back();  // 1 day, 2 days

  const std::string_view digits = std::string_view(plain).substr(first, end - first);
  const double sign = minuses == 0 ? 1 : -1;
  Written form{{sign * groupedNumber(digits, '.'), sign * groupedNumber(digits, ',')},
               before + after};
  if (form.ambiguous() && lists("$|£", form.unit) && digits.find(',') != kNowhere)
    form.values[1] = NAN;
  return ifAnyFits(form);
}

bool isUsualUnit(std::string_view unit) {
  constexpr std::string_view kUnits =
      "%|‰|°|°C|°F|mg|g|kg|oz|lb|mm|cm|m|km|in|ft|mi|m²|m³|ml|mL|l|L|ms|s|min|h|km/h|m/s|mph|Hz|"
      "kHz|V|mV|mA|kW|kWh|Pa|hPa|kPa|bar|psi|mmHg|kcal|bpm|rpm|dB|ppm";
  return unit.empty() || unit == kClockUnit || lists(kUnits, unit) || lists(kCurrencies, unit);
}

std::optional<double> numberIn(std::string_view cell) {
  if (const std::optional<double> plain = numberIn(cell, '.')) return plain;
  const std::optional<Written> form = quantityIn(cell);
  return form && isUsualUnit(form->unit) ? std::optional(form->by(form->shows())) : std::nullopt;
}

std::optional<Written> dateIn(std::string_view text) {
  if (text.size() < 6 || text.size() > kLongestForm || text.find_first_of(kDigits) == kNowhere)
    return {};
  const size_t colon = text.find(':');
  const size_t clock = colon == kNowhere ? text.size() : text.find_last_of(" T", colon) + 1;
  const double seconds = colon == kNowhere ? 0 : clockIn(plainSigns(text.substr(clock)), true);
  const auto [monthFirst, dayFirst] = midnightsIn(text.substr(0, clock));
  return ifAnyFits({{monthFirst + seconds, dayFirst + seconds}});
}

}  // namespace atlas
