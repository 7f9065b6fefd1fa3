#include "atlas/readers/text_layout.hpp"

#include <algorithm>
#include <set>

#include "atlas/input/column_roles.hpp"
#include "atlas/names.hpp"
#include "atlas/readers/cells.hpp"
#include "atlas/readers/csv_header.hpp"
#include "atlas/readers/csv_labels.hpp"

namespace atlas {
namespace {

// Above a header there may be a title or a few.
constexpr size_t kMostTitleLines = 8;
constexpr size_t kMostWordsOfName = 3;

bool isNamedAsTable(const std::filesystem::path& file) {
  const std::filesystem::path plain = file.extension() == ".gz" ? file.stem() : file;
  return lists(".csv|.tsv", lowerCase(plain.extension().string()));
}

class TextLayoutFinder {
 public:
  TextLayoutFinder(Records& records, const ReadOptions& options)
      : records_(records), options_(options) {}

  /// Finds the delimiter and the header. False if there are no columns.
  bool findColumns(bool namedAsTable) {
    std::pair<size_t, char> best{0, Records::kOneColumn};
    for (const char delimiter : {'\t', ';', '|', ','}) {
      const size_t score = scoreOf(records_.head(delimiter), namedAsTable);
      if (score > best.first) best = {score, delimiter};
    }
    const std::vector<Record> single = records_.head(Records::kOneColumn);
    const bool named = !single.empty() && isKnownName(single[0][0]) &&
                       single[0][0].find_first_of("\t;|,") == std::string_view::npos;
    if (named && !options_.labelled) best = {0, Records::kOneColumn};
    const bool lines = best.first == 0 && !named && !namedAsTable;
    takeHead(lines ? Records::kPlainLines : best.second);
    return best.first > 0;
  }

  TextLayout choose() {
    chooseNamedColumns();
    if (layout_.texts.empty()) {
      const Rows free = freeColumns();
      const std::optional<size_t> best = free.size() == 1 ? 0 : sentenceColumn(samplesOf(free));
      if (!best) fail("has no column of sentences: name it with --text-column");
      layout_.texts = {free[*best]};
    }
    if (options_.labelled && !layout_.label) layout_.label = labelAmong(freeColumns());
    return layout_;
  }

  bool mainlyText() {
    chooseNamedColumns();
    Rows free = freeColumns();
    const std::optional<size_t> best = sentenceColumn(samplesOf(free));
    if (!best) return false;
    if (options_.labelled && !layout_.label) {
      layout_.texts = {free[*best]};
      // Which of several it is does not matter here.
      const Rows others = classColumns(freeColumns());
      if (others.empty()) return false;
      std::erase(free, others.back());
    }
    return mainlySentences(samplesOf(free));
  }

 private:
  const std::vector<std::string>& names() const { return layout_.shape.names; }

  bool isKnownName(std::string_view cell) const {
    const auto same = [&](const std::string& name) {
      return !numberIn(name) && lowerCase(name) == lowerCase(cell);
    };
    return !cell.empty() &&
           (std::ranges::any_of(options_.textColumns, same) || same(options_.labelColumn) ||
            std::ranges::any_of(options_.knownText.texts, same) ||
            std::ranges::any_of(options_.keptColumns, same));
  }

  /// A name that people give a column, and would hardly give a class.
  bool isUsualName(std::string_view cell) const {
    return isKnownName(cell) || labelRank(cell) == 2 ||
           (!cell.empty() && wordCount(cell) <= kMostWordsOfName && namesSentences(cell));
  }

  static bool mayBeHeader(const Record& record) {
    return std::ranges::none_of(record.cells, [](std::string_view cell) {
      return numberIn(cell) || wordCount(cell) > 2 * kMostWordsOfName || cell.ends_with('.');
    });
  }

  /// The records that are as wide as most are, or 0 if that is no sign of a table. Sentences have
  /// commas of their own.
  size_t scoreOf(const std::vector<Record>& head, bool namedAsTable) const {
    std::map<size_t, size_t> counts{{0, 0}};
    for (const Record& record : head) counts[record.width] += record.width > 1 ? 1 : 0;
    const auto [width, count] =
        *std::ranges::max_element(counts, {}, [](const auto& each) { return each.second; });
    const bool even = count > 1 && count == head.size();
    for (const Record& record : std::span(head).first(std::min(head.size(), kMostTitleLines))) {
      const auto known = [&](std::string_view cell) {
        return options_.labelled || namedAsTable || (even && wordCount(cell) == 1)
                   ? isUsualName(cell)
                   : isKnownName(cell);
      };
      if (record.width > 1 && mayBeHeader(record) && std::ranges::any_of(record.cells, known))
        return head.size() + count;
    }
    if (options_.labelled || options_.header || !options_.textColumns.empty() ||
        !options_.keptColumns.empty())
      return count;
    return namedAsTable && even ? count : 0;
  }

  bool isHeader(const Record& first, std::span<const Record> rest) const {
    if (options_.header) return *options_.header;
    if (std::ranges::any_of(first.cells, [&](std::string_view cell) { return isKnownName(cell); }))
      return true;
    if (layout_.shape.delimiter == Records::kPlainLines || !mayBeHeader(first)) return false;
    size_t shorter = 0;
    for (size_t col = 0; col < first.cells.size(); ++col) {
      const auto again = [&](const Record& row) {
        return row[col] == first[col] && row.cells != first.cells;
      };
      if (!first[col].empty() && std::ranges::any_of(rest, again)) return false;
      shorter += wordCount(first[col]) <= kMostWordsOfName ? 1 : 0;
    }
    if (std::ranges::any_of(first.cells, [&](std::string_view cell) { return isUsualName(cell); }))
      return true;
    // Otherwise it has a few words in every column, and its label never comes again.
    std::set<std::string_view> last;
    for (const Record& row : rest) last.insert(row[first.width - 1]);
    const bool numbered = !rest.empty() && numbersIn(rest.front()) > 0;
    return first.width > 1 && shorter == first.cells.size() &&
           (numbered || first.width > 2 || !options_.labelled || last.size() < rest.size() ||
            std::ranges::any_of(first.cells, labelRank));
  }

  void takeHead(char delimiter) {
    CsvShape& shape = layout_.shape;
    shape.delimiter = delimiter;
    shape.sample = records_.head(delimiter);
    const auto isRow = [](const Record& record) { return filledIn(record) > 1; };
    const auto first = std::ranges::find_if(shape.sample, isRow);
    const auto titles = first == shape.sample.end() ? 0 : first - shape.sample.begin();
    const auto rows = std::span(shape.sample).subspan(static_cast<size_t>(titles));
    shape.names.resize(rows.empty() ? 1 : rows[0].width);
    if (rows.empty() || !isHeader(rows[0], rows.subspan(1))) return;
    shape.headerLine = rows[0].line;
    for (size_t col = 0; col < shape.names.size(); ++col) shape.names[col] = textIn(rows[0][col]);
    shape.sample.erase(shape.sample.begin(), shape.sample.begin() + titles + 1);
  }

  std::optional<size_t> placeOf(const std::string& name) const {
    const auto same = [&](const std::string& own) { return lowerCase(own) == lowerCase(name); };
    if (name.empty() || std::ranges::none_of(names(), same)) return std::nullopt;
    return findColumn(name, names());
  }

  /// Those that the user gave, or else those that the neuron remembers.
  void chooseNamedColumns() {
    for (const std::string& name : options_.textColumns)
      layout_.texts.push_back(findColumn(name, names()));
    for (const std::string& name : options_.knownText.texts) {
      const std::optional<size_t> place = placeOf(name);
      if (place && options_.textColumns.empty()) layout_.texts.push_back(*place);
    }
    layout_.label = options_.labelColumn.empty() ? placeOf(options_.knownText.label)
                                                 : findColumn(options_.labelColumn, names());
    for (size_t col = 0; col < names().size() && !layout_.label; ++col) {
      if (labelRank(names()[col]) == 2) layout_.label = col;
    }
  }

  Rows freeColumns() const {
    Rows taken = layout_.texts;
    for (const std::string& name : options_.ignoredColumns)
      taken.push_back(findColumn(name, names()));
    return rowsWhere(names().size(), [&](size_t col) {
      return col != layout_.label && std::ranges::count(taken, col) == 0;
    });
  }

  std::vector<ColumnSample> samplesOf(const Rows& cols) const {
    std::vector<ColumnSample> samples;
    for (const size_t col : cols) {
      samples.push_back({names()[col], {}});
      for (const Record& row : layout_.shape.sample) samples.back().cells.emplace_back(row[col]);
    }
    return samples;
  }

  Rows classColumns(Rows cols) const {
    if (cols.size() > 1)
      std::erase_if(cols, [this](size_t col) { return onlyNamesRows(samplesOf({col})[0]); });
    return cols;
  }

  size_t labelAmong(const Rows& free) const {
    const Rows cols = classColumns(free);
    if (cols.empty()) fail("has no column of labels beside its sentences", kNameTheLabels);
    Rows named = cols;
    std::erase_if(named, [this](size_t col) {
      return labelRank(names()[col]) == 0 &&
             !lists("intent|topic|sentiment|department", lowerCase(names()[col]));
    });
    const Rows& likely = named.empty() ? cols : named;
    if (likely.size() == 1) return likely[0];
    fail("the labels could be in ", columnName(names()[likely[0]], likely[0]), " or in ",
         columnName(names()[likely[1]], likely[1]), kNameTheLabels);
  }

  Records& records_;
  const ReadOptions& options_;
  TextLayout layout_;
};

}  // namespace

TextColumns TextLayout::columns() const {
  TextColumns known;
  if (shape.headerLine == 0) return known;
  for (const size_t col : texts) known.texts.push_back(shape.names[col]);
  if (label) known.label = shape.names[*label];
  return known;
}

TextLayout findTextLayout(Records& records, const std::filesystem::path& file,
                          const ReadOptions& options) {
  TextLayoutFinder finder(records, options);
  finder.findColumns(isNamedAsTable(file));
  return finder.choose();
}

bool holdsSentences(Records& records, const std::filesystem::path& file,
                    const ReadOptions& options) {
  if (!options.categoryColumns.empty() || !records.startsWithWords()) return false;
  TextLayoutFinder finder(records, options);
  try {
    return (finder.findColumns(isNamedAsTable(file)) || !options.labelled) && finder.mainlyText();
  } catch (const Error&) {
    return false;  // The reader of tables will say what is wrong.
  }
}

}  // namespace atlas
