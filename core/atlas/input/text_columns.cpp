#include "atlas/input/text_columns.hpp"

#include <algorithm>
#include <set>

#include "atlas/input/cell_text.hpp"
#include "atlas/input/column_roles.hpp"
#include "atlas/names.hpp"
#include "atlas/text/unicode.hpp"

namespace atlas {
namespace {

// A desk's export has a few, such as the channel and the priority.
constexpr size_t kMostCategoriesBesideText = 3;

struct Wordiness {
  explicit Wordiness(const ColumnSample& column) {
    std::set<std::string_view> texts;
    for (const std::string& cell : column.cells) {
      profile.add(Cell(cell));
      if (isMissing(cell)) continue;
      texts.insert(cell);
      words += wordCount(cell);
      for (size_t at = 0; at < cell.size(); ++at) {
        const bool starts = at > 0 && cell[at - 1] == ' ';
        capitalised += starts && cell[at] >= 'A' && cell[at] <= 'Z' && at + 1 < cell.size() &&
                       cell[at + 1] >= 'a' && cell[at + 1] <= 'z';
      }
    }
    distinct = texts.size();
  }

  bool holdsWords() const { return 2 * profile.words > profile.filled; }
  bool hasWordsEach(size_t least) const { return words >= least * profile.filled; }

  ColumnProfile profile;
  size_t distinct = 0;
  size_t words = 0;
  size_t capitalised = 0;  ///< Of the words after a cell's first. In names, most are.
};

}  // namespace

bool namesSentences(std::string_view name) {
  const std::string lower = lowerCase(name);
  std::string_view last = std::string_view(lower).substr(lower.find_last_of(" _-") + 1);
  if (last.ends_with('s')) last.remove_suffix(1);
  return lists(
      "text|sentence|message|utterance|query|question|request|review|comment|body|content|tweet|"
      "description|prompt|feedback",
      last);
}

size_t wordCount(std::string_view text) {
  size_t halves = 0;
  bool inWord = false;
  for (const char32_t each : charactersOf(text)) {
    const bool unspaced = (each >= 0x3040 && each < 0xA000) || (each >= 0x0E00 && each < 0x0F00);
    const bool space = kindOfCharacter(each) == CharacterKind::space;
    halves += unspaced ? 1 : !space && !inWord ? 2 : 0;
    inWord = !space;
  }
  return (halves + 1) / 2;
}

bool onlyNamesRows(const ColumnSample& column) {
  const Wordiness own(column);
  const ColumnProfile& profile = own.profile;
  const bool unique = own.distinct == profile.filled;
  const bool counts = profile.numbers == profile.filled && profile.fractions == 0 &&
                      profile.most - profile.least < 2 * static_cast<double>(profile.filled);
  const bool named = !column.name.empty() && namesTheRows(column.name);
  return profile.filled == 0 || 2 * profile.dates > profile.filled || profile.perSecond() > 0 ||
         (profile.filled > 2 && unique && counts) ||
         (profile.role(column.name) != TableColumn::Role::input && !own.hasWordsEach(4)) ||
         ((named || lists("ticket|number|no|nr|key|ref", lowerCase(column.name))) &&
          2 * own.distinct >= profile.filled);
}

std::optional<size_t> sentenceColumn(std::span<const ColumnSample> columns) {
  std::optional<size_t> best;
  size_t most = 0;
  for (size_t col = 0; col < columns.size(); ++col) {
    const Wordiness own(columns[col]);
    const bool named = namesSentences(columns[col].name);
    if (!own.holdsWords() && (!named || own.profile.numbers > 0)) continue;
    // A category says the same again and again, however long its words are.
    const size_t news = own.words * own.distinct / std::max<size_t>(own.profile.filled, 1);
    const size_t score = (named ? 4 : 1) * (news + 1);
    if (score <= most) continue;
    best = col;
    most = score;
  }
  return best;
}

bool mainlySentences(std::span<const ColumnSample> columns) {
  const std::optional<size_t> best = sentenceColumn(columns);
  if (!best) return false;
  size_t categories = 0;
  for (size_t col = 0; col < columns.size(); ++col) {
    if (col == best || onlyNamesRows(columns[col])) continue;
    if (!Wordiness(columns[col]).holdsWords()) return false;
    ++categories;
  }
  const Wordiness own(columns[*best]);
  const bool named = namesSentences(columns[*best].name);
  // With no text at all, the classes start from their names.
  if (categories == 0 && named) return own.holdsWords() || own.profile.filled == 0;
  if (4 * own.distinct <= own.profile.filled) return false;
  // Two words may name a city, unless they hardly ever come again.
  const bool free = own.profile.role("") == TableColumn::Role::freeText;
  if (categories == 0) return own.hasWordsEach(free ? 2 : 3);
  return categories <= kMostCategoriesBesideText && own.hasWordsEach(named ? 3 : 4) &&
         3 * own.capitalised < own.words && 2 * own.profile.filled > columns[*best].cells.size();
}

}  // namespace atlas
