// CSV files, as people save them.
#include "readers/reading.hpp"

namespace atlas::reading {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

class CsvFiles : public Files {
 protected:
  static Grid under(const Grid& top, Grid rows) {
    rows.insert(rows.begin(), top.begin(), top.end());
    return rows;
  }

  template <typename Change>
  static Grid changed(Grid grid, const Change& change) {
    for (size_t row = 0; row < grid.size(); ++row) change(grid[row], row);
    return grid;
  }

  template <typename Name>
  Grid indexed(const std::string& heading, const Name& name) const {
    return changed(all, [&](Texts& row, size_t i) {
      row.insert(row.begin(), i == 0 ? heading : messageOf(name(i - 1)));
    });
  }

  std::string withLine5(const std::string& line) const {
    Grid grid = all;
    grid[4] = {line};
    return csv(grid);
  }

  /// The first column of a file with these cells there.
  std::vector<float> numbers(const Texts& cells, const std::string& delimiter = ";") {
    Grid grid{{"x", "label"}};
    for (const std::string& cell : cells) grid.push_back({'"' + cell + '"', "a"});
    std::vector<float> column;
    for (const auto& row : read(csv(grid, delimiter)).rows) column.push_back(row[0]);
    return column;
  }

  Contents expected = drinks();
  Contents numbered = drinks({"0", "1", "2"});
  Grid table = gridOf(expected);
  Texts header{"a", "b", "c", "d", "label"};
  Grid all = under({header}, table);
  std::string clean = csv(all);
};

TEST_F(CsvFiles, EveryUsualFormHoldsTheSameRows) {
  const auto commas = [](const std::string& text) { return replaced(text, ".", ","); };
  const auto quote = [](Texts& row, size_t) {
    for (std::string& cell : row) cell = messageOf('"', cell, '"');
  };
  const auto padded = [](Texts& row, size_t) {
    row.insert(row.begin(), "");
    row.resize(row.size() + 2);
  };
  Grid counted = indexed("", [](size_t i) { return i + 1; });
  counted.erase(counted.begin());
  Grid middle =
      changed(all, [](Texts& row, size_t) { std::rotate(&row[2], &row[4], &row[4] + 1); });
  middle[0][2] = "drink";
  Grid joined = all;
  joined.insert(joined.begin() + 10, header);
  const std::map<std::string, std::string> forms{
      {"clean", clean},
      {"no header", csv(table)},
      {"labels first",
       csv(changed(all, [](Texts& row, size_t) { std::ranges::rotate(row, row.end() - 1); }))},
      {"labels in the middle", csv(middle)},
      {"semicolons", csv(all, ";")},
      {"tabs", csv(all, "\t")},
      {"spaces after commas", csv(all, ", ")},
      {"a byte-order mark", "\uFEFF" + csv(table)},
      {"CRLF", replaced(clean, "\n", "\r\n")},
      {"CR", replaced(clean, "\n", "\r")},
      {"no last line ending", clean.substr(0, clean.size() - 1)},
      {"decimal commas", commas(csv(all, ";"))},
      {"decimal commas without a header", commas(csv(table, "\t"))},
      {"quoted decimal commas", commas(csv(changed(all, quote)))},
      {"a typesetter's minus", replaced(clean, "-", "−")},
      {"blank rows", "\n" + replaced(clean, "\n", "\n\n,,,,\n")},
      {"a title", "Drinks of 2024\n\n" + clean},
      {"a padded title with a number", "Exported,2024,,,\n" + clean},
      {"a title and no header", "\"Drinks\", by the cup\n" + csv(table)},
      {"a row of units", csv(under({header, {"ml", "g", "g", "°C", ""}}, table))},
      {"Excel's separator line", "sep=;\n" + csv(all, ";")},
      {"empty columns at both ends", csv(changed(all, padded))},
      {"pandas' index", csv(indexed("", [](size_t i) { return i; }))},
      {"a shuffled index", csv(indexed("Unnamed: 0", [](size_t i) { return i * 17 % 101; }))},
      {"an index of text", csv(indexed("id", [](size_t i) { return messageOf("cup-", i); }))},
      {"an index without a header", csv(counted)},
      {"R's row numbers", csv(changed(under({header}, counted), quote))},
      {"pandas' numbered columns", "0,1,2,3,4\n" + csv(table)},
      {"two files joined", csv(joined)},
      {"gzip", gzipped(clean)},
  };
  read(clean);
  FeedOptions later;
  later.table = true;
  later.inputSize = 4;
  later.columns = columns;
  for (TableColumn& column : later.columns.all) column.numbers = 40;
  const FeedOptions first = options;
  for (const auto& [name, text] : forms) {
    options = first;
    EXPECT_EQ(read(text), expected) << name;
    options = later;
    if (name == "pandas' numbered columns") continue;  // Those are other names.
    options.labelled = false;
    EXPECT_EQ(read(text).rows, expected.rows) << name << ", for a neuron";
  }
}

TEST_F(CsvFiles, NumPysSavetxt) {
  const Grid grid = changed(gridOf(numbered), [](Texts& row, size_t) {
    for (std::string& cell : row) cell = messageOf(std::scientific, std::stod(cell));
  });
  EXPECT_EQ(read("# a b c d y\n" + csv(grid, " ")), numbered);
}

TEST_F(CsvFiles, AFaultIsRefusedWithItsLineAndCause) {
  std::string manyLabels = "x,label\n";
  for (int i = 0; i <= 10'000; ++i) manyLabels += messageOf("0.5,n", i, "\n");
  std::string wide;
  for (int i = 0; i < 300'000; ++i) wide += "1,";
  std::string large = withLine5("1,1,1,1,café").replace(clean.find('\n') + 1, 0, "\"");
  while (large.size() < 17'000'000) large += large.substr(large.size() / 2);
  const std::string zipped = gzipped(clean);
  for (const auto& fault : std::vector<std::pair<std::string, std::string>>{
           {R"(line 5, column "b": "1.2.3" is not a plain)", withLine5("1,1.2.3,1,1,café")},
           {R"(line 5, column "b": "inf" is not a plain)", withLine5("1,inf,1,1,café")},
           {R"(line 5, column "b": "one" is not a plain)", withLine5("1,one,1,1,café")},
           {R"(line 5, column "b": "1O" is not a plain)", withLine5("1,1O,1,1,café")},
           {R"(line 5, column "b": "1e30" is larger than)", withLine5("1,1e30,1,1,café")},
           {R"("1,5" has another decimal mark)", withLine5(R"(1,"1,5",1,1,café)")},
           {"longer than the limit of 1024", withLine5("1,1,1,1," + std::string(1025, 'x'))},
           {"line 5 has 6 values, expected 5", withLine5("1,1,1,1,1,café")},
           {"line 5 has 2 values, expected 5", withLine5("1,café")},
           {"line 5: a quote is not closed", withLine5("1,1,1,1,\"café")},
           {"line 2: a quote is not closed", large},
           {"line 1 has 3 values", "1,2,café\n" + csv(table)},
           {R"(line 42, column "label": "By me" stands alone)", clean + ",,,,By me\n"},
           {"line 42 looks like a row of totals", clean + "9,9,9,9,Total\n"},
           {"the label is not UTF-8", replaced(clean, "é", "\xE9")},
           {"UTF-16: save the file as UTF-8", "\xFF\xFE" + clean},
           {"with decimal commas, separate by semicolons", replaced(clean, ".", ",")},
           {"no rows of numbers", csv({header})},
           {"is a zip archive", "PK\3\4"},
           {"is cut short", zipped.substr(0, zipped.size() - 20)},
           {"more columns than the limit", wide},
           {"longer than the limit of 16 MB", clean + std::string(large.size(), '1')},
           {"more labels than the limit", manyLabels},
       }) {
    EXPECT_REFUSED(read(fault.second), fault.first);
  }
  options.table = false;
  EXPECT_REFUSED(read(withLine5("1,NaN,1,1,café")), R"(column "b": "NaN" is not a plain, finite)");
  EXPECT_REFUSED(read(withLine5("1,,1,1,café")), R"(line 5, column "b": the number is missing)");
  EXPECT_REFUSED(read(",,,1,café\n" + csv(table)), "line 1, column 0: the number is missing");
}

TEST_F(CsvFiles, DoubtfulLabelsAreRefusedAndAnOptionSettlesThem) {
  const std::string both = csv(changed(
      gridOf(numbered), [](Texts& row, size_t i) { row.insert(row.begin(), messageOf(i % 2)); }));
  EXPECT_REFUSED(read(both), "could be in column 0 or in column 5: name the labels' column");
  EXPECT_REFUSED(read(csv(changed(table, [](Texts& row, size_t) { row.pop_back(); }))),
                 "no column looks like labels");
  Grid sorted(1100);
  for (size_t row = 0; row < sorted.size(); ++row) {
    for (size_t col = 0; col <= 70; ++col)
      sorted[row].push_back(messageOf(col < 70 ? (row + col) % 5 : row / 1050));
  }
  EXPECT_REFUSED(read(csv(sorted)), "could be in column 0 or in column 70");
  options.labelColumn = "first";
  EXPECT_EQ(read(both).labels[1], "1");
  options.ignoredColumns = {"0"};
  for (const char* column : {"last", "5", "-1"}) {
    options.labelColumn = column;
    EXPECT_EQ(read(both), numbered);
  }
  options.labelColumn = "6";
  EXPECT_REFUSED(read(both), "has no column \"6\"");
}

TEST_F(CsvFiles, ACategoryThatCouldBeTheLabelIsAskedAbout) {
  for (const Texts& names : Grid{{"Survived", "Sex", "Age", "Fare"},
                                 {"Sex", "Age", "Fare", "Survived"},
                                 {"Survived", "Age", "Fare", "Sex"},
                                 {"Survived", "class", "Sex", "Age"}}) {
    Grid grid{names};
    for (size_t i = 0; i < table.size(); ++i) {
      std::map<std::string, std::string> row{{"Survived", i % 3 == 0 ? "1" : "0"},
                                             {"Sex", i % 2 == 0 ? "female" : "male"},
                                             {"class", i % 5 == 0 ? "first" : "third"},
                                             {"Age", table[i][0]},
                                             {"Fare", table[i][1]}};
      grid.push_back({row[names[0]], row[names[1]], row[names[2]], row[names[3]]});
    }
    options.labelColumn = "";
    EXPECT_REFUSED(read(csv(grid)), "the labels could be in");
    options.labelColumn = "Survived";
    EXPECT_EQ(read(csv(grid)).labels[3], "1");
  }
}

TEST_F(CsvFiles, AHeaderOfNumbersIsNoRowAndADoubtfulOneIsAskedAbout) {
  EXPECT_EQ(read("400,410,420,430,variety\n" + csv(table)), expected);
  EXPECT_EQ(read("400,410,420,430,variety\n" + csv(gridOf(numbered))), numbered);
  const std::string doubtful = "3,2,1,0,d\n" + csv(table);
  EXPECT_REFUSED(read(doubtful), "line 1 could be a header or a row: give --header or --no-header");
  options.header = true;
  EXPECT_EQ(read(doubtful), expected);
  options.header = false;
  EXPECT_EQ(read(doubtful).labels[0], "d");
}

TEST_F(CsvFiles, TextAmongFeaturesMustBeIgnored) {
  const std::string noted =
      csv(changed(all, [](Texts& row, size_t i) { row.emplace_back(i == 0 ? "note" : "fine"); }));
  options.table = false;
  EXPECT_REFUSED(read(noted), "give the column to --ignore-column");
  options.ignoredColumns = {"Note"};
  EXPECT_EQ(read(noted), expected);
}

TEST_F(CsvFiles, TheColumnSettlesItsDecimalMarkOrTheUserDoes) {
  EXPECT_THAT(numbers({"1.431", "22", "12.500"}), ElementsAre(1431, 22, 12500));
  EXPECT_THAT(numbers({"1,431", "22", "12,500"}), ElementsAre(1431, 22, 12500));
  EXPECT_THAT(numbers({"12.500", "1.234.567"}), ElementsAre(12500, 1234567));
  EXPECT_THAT(numbers({"12.500", "2,5"}), ElementsAre(12500, 2.5));
  EXPECT_THAT(numbers({"12.500", "2.5"}), ElementsAre(12.5, 2.5));
  EXPECT_THAT(numbers({"12,500", "1,125"}), ElementsAre(12.5, 1.125));
  EXPECT_THAT(numbers({"12.500", "22"}, ","), ElementsAre(12.5, 22));
  EXPECT_THAT(numbers({"1,000", "2.5"}, ","), ElementsAre(1000, 2.5));
  EXPECT_REFUSED(numbers({"12.500", "1.125"}), "\"12.500\" is ambiguous: give --decimal-point or");
  EXPECT_REFUSED(numbers({"1,125", "3,250"}, "\t"), "line 2, column \"x\": \"1,125\" is ambiguous");
  options.decimals = Convention::commaOrDayFirst;
  EXPECT_THAT(numbers({"1,125", "3.250"}, "\t"), ElementsAre(1.125, 3250));
  options.decimals = Convention::pointOrMonthFirst;
  EXPECT_THAT(numbers({"1,125", "3.250"}), ElementsAre(1125, 3.25));
}

TEST_F(CsvFiles, RowsWithoutALabelAreLeftOutAndCounted) {
  for (const char* word : {"?", "#N/A", "NULL", "", "nan", "#REF!"}) {
    EXPECT_EQ(read(clean + messageOf("1,1,1,1,", word, "\n2,2,2,2,", word, "\n")), expected)
        << word;
    EXPECT_THAT(note, HasSubstr("2 rows without a label left out"));
  }
  EXPECT_EQ(read(csv(gridOf(numbered)) + "1,1,1,1,NA\n"), numbered);
  for (const Texts& names : Grid{{"EU", "NA", "APAC"},
                                 {"!", "?", "a"},
                                 {"\"1,000\"", "1", "2"},
                                 {"'1'", "'-1'", "'0'"}}) {
    Contents real = drinks(names);
    const Contents got = read(csv(under({header}, gridOf(real))));
    for (std::string& label : real.labels) std::erase(label, '"');
    EXPECT_EQ(got, real);
  }
  EXPECT_REFUSED(read("a,label\n1,?\n2,?\n"), "holds no rows with a label");
  options.weights = write("weights.txt", "1\n2\n3\n");
  read("a,label\n1,x\n5,?\n3,y\n");
  EXPECT_THAT(weights, ElementsAre(1, 3));
}

TEST_F(CsvFiles, NumbersInPhrasesDoNotMakeSpacesTheDelimiter) {
  EXPECT_THAT(read("x,shop,label\n0.5,No 1 Ltd,kind 1\n1.5,No 2 Ltd,Kind 1\n").labels,
              ElementsAre("kind 1", "Kind 1"));
}

TEST_F(CsvFiles, LabelsMayBeAFileOfTheirOwn) {
  const std::string bare = csv(changed(table, [](Texts& row, size_t) { row.pop_back(); }));
  const std::string lines = csv({expected.labels}, "\r\n");
  options.labels = write("labels.txt", "label\r\n" + lines);
  EXPECT_EQ(read(bare), expected);
  EXPECT_REFUSED(read(bare + "1,1,1,1\n"), "more rows than the 40 labels");
  write("labels.txt", lines + "NULL\n");
  EXPECT_REFUSED(read(bare), "has more labels");
  EXPECT_EQ(read(bare + "1,1,1,1\n"), expected);
}

TEST_F(CsvFiles, GzipNeverLosesLaterRowsSilently) {
  const size_t half = clean.find('\n', clean.size() / 2) + 1;
  const std::string first = gzipped(clean.substr(0, half));
  const std::string second = gzipped(clean.substr(half));
  EXPECT_EQ(read(first + second), expected);
  EXPECT_REFUSED(read(first + clean.substr(half)), "gzip data is damaged");
  EXPECT_REFUSED(read(first + '\7' + second.substr(1)), "gzip data is damaged");
  EXPECT_REFUSED(read(first + second.substr(0, second.size() - 12)), "is cut short");
}

TEST_F(CsvFiles, DatesAndRemarksBesideLongRowsAreLeftOut) {
  Grid grid{{"seen", "remark", "label"}};
  for (size_t i = 0; i < 30; ++i)
    grid.push_back({messageOf("2024-03-", i + 1), messageOf("no. ", i, " of many"), table[i][4]});
  read(csv(changed(grid, [](Texts& row, size_t i) {
    for (size_t col = 0; col < 64; ++col) row.push_back(messageOf(i == 0 ? "e" : "0.", col + i));
  })));
  EXPECT_THAT(
      note, HasSubstr(R"("seen" left out as a date; column "remark" left out as free text; 64 )"));
}

}  // namespace
}  // namespace atlas::reading
