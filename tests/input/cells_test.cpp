// What a table's cells mean, and what its columns are.
#include "atlas/files/model_file.hpp"
#include "atlas/input/table_parser.hpp"
#include "neuron/toy.hpp"

namespace atlas::cells {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsNan;

Table columnOf(const std::vector<Cell>& cells) {
  Table table{{"x", "other"}, {}};
  for (const Cell& cell : cells) table.rows.push_back({cell, 0.5});
  return table;
}

void teach(Neuron& neuron, const Table& table) {
  neuron.learn(table, std::vector<std::string>(table.rows.size(), "a"));
}

Neuron taught(const Table& table) {
  Neuron neuron(settingsFrom({.input = "table"}));
  teach(neuron, table);
  return Neuron::load(neuron.save());
}

std::vector<float> rowFor(const Neuron& neuron, const Cell& cell) {
  const Matrix rows = neuron.rowsOf(columnOf({cell}));
  return {rows[0].begin(), rows[0].end()};
}

/// What a neuron makes of a cell, once it has learned these.
float readAfter(const std::vector<Cell>& lesson, const Cell& cell) {
  return rowFor(taught(columnOf(lesson)), cell)[0];
}

TEST(Cells, NumbersAsSpreadsheetsWriteThem) {
  for (const auto& [text, value] :
       std::vector<std::pair<std::string, float>>{{"78.5 kg", 78.5},
                                                  {"78kg", 78},
                                                  {"13.5%", 0.135},
                                                  {"$5", 5},
                                                  {"-$5.25", -5.25},
                                                  {"$1,163", 1163},
                                                  {"1,163.75", 1163.75},
                                                  {"1.163,75 €", 1163.75},
                                                  {"1 163,75", 1163.75},
                                                  {"1’163.75", 1163.75},
                                                  {"12,34,567", 1234567},
                                                  {"−3", -3},
                                                  {"(0.69)", -0.69},
                                                  {"$(2.50)", -2.5},
                                                  {"7-", -7},
                                                  {"$ -", 0},
                                                  {"=\"42\"", 42},
                                                  {"'42", 42},
                                                  {"CHF 9.5", 9.5},
                                                  {"2.5 days", 2.5},
                                                  {"13:45", 49500},
                                                  {"1:45:30 PM", 49530},
                                                  {"12:05 am", 300},
                                                  {"1,5E+3", 1500}}) {
    EXPECT_FLOAT_EQ(readAfter({text}, text), value) << text;
  }
  for (const char* name :
       {"2nd", "4K", "A1", "10+", "1,2,3", "9:00-17:00", "192.168.100.200", "3-4", "1.2.3", "-"}) {
    EXPECT_EQ(readAfter({name}, name), categoryCode(name)) << name;
  }
  for (const char* gap : {"#DIV/0!", "#VALUE!", "-", "None", "\\N"}) {
    EXPECT_THAT(readAfter({1.5, gap, gap, 2}, gap), IsNan()) << gap;
  }
}

TEST(Cells, AColumnHasOneUnit) {
  Neuron neuron = taught(columnOf({"78.5 kg", 80}));
  EXPECT_EQ(rowFor(neuron, 70)[0], 70);
  EXPECT_REFUSED(rowFor(neuron, "170 lb"), "\"170 lb\" is not a number in kg");
  EXPECT_REFUSED(teach(neuron, columnOf({"170 lb", "180 lb", "190 lb"})), "not a number in kg");
  EXPECT_REFUSED(neuron.merge(taught(columnOf({"170 lb"}))), "two units");
  EXPECT_FLOAT_EQ(readAfter({0.1, 0.9}, "13.5%"), 0.135F);
  EXPECT_FLOAT_EQ(readAfter({10, 90}, "13.5%"), 13.5F);
  EXPECT_FLOAT_EQ(readAfter({"10%"}, 13.5), 0.135F);
  EXPECT_FLOAT_EQ(readAfter({"10%"}, 0.135), 0.135F);
  EXPECT_EQ(readAfter({"1,163.74"}, "1,200"), 1200);
  EXPECT_EQ(readAfter({"1,5"}, "1,250"), 1.25);
  EXPECT_REFUSED(readAfter({7}, "1,250"), "is ambiguous");
}

TEST(Cells, FlagsAndBitsAreTheSame) {
  EXPECT_EQ(readAfter({true, false}, 1.0), categoryCode("yes"));
  EXPECT_EQ(readAfter({0, 1}, true), 1);
  EXPECT_EQ(readAfter({0, true, "False"}, false), 0);
  Neuron neuron = taught(columnOf({true, false}));
  teach(neuron, columnOf({1, 0, 1, 1}));
  EXPECT_EQ(neuron.columns().all[0].numbers, 0U);
  EXPECT_REFUSED(neuron.merge(taught(columnOf({1, 0}))), "both numbers and categories");
}

TEST(Cells, DeclaredCategoriesAreAsTheyAreWritten) {
  Table table = columnOf({"3.1", "3.10", "01234", "1234", 1234, "1234.0", "007", "9007199254740993",
                          "9007199254740992"});
  table.categoryColumns = {"x"};
  const Neuron neuron = taught(table);
  EXPECT_THAT(
      neuron.columns().all[0].categoryNames(),
      ElementsAre("007", "01234", "1234", "3.1", "3.10", "9007199254740992", "9007199254740993"));
  EXPECT_EQ(rowFor(neuron, 3.1F)[0], categoryCode("3.1"));
  EXPECT_EQ(rowFor(neuron, 7)[0], categoryCode("007"));
}

TEST(Cells, ADateIsItsTimeWeekdayHourAndMonth) {
  const Neuron neuron = taught(columnOf({"25/12/2023"}));
  for (const Cell& date : std::vector<Cell>{
           "2024-03-01 13:30", "2024-03-01T13:30:00.000Z", "2024/3/1 1:30 PM", "01.03.2024 13:30",
           "01/03/24 13:30", "1 Mar 2024 13:30", "Friday, March 1st, 2024 13:30:00+01:00",
           "01-Mar-24 13:30", 45352.5625, 1709299800, 1709299800e3, "1709299800000000000"}) {
    EXPECT_THAT(rowFor(neuron, date), ElementsAre(1709299800.0F, 0.5, 5, 13.5, 3)) << date.text();
  }
  EXPECT_THAT(rowFor(neuron, "2024-02-30"), ElementsAre(IsNan(), 0.5, IsNan(), IsNan(), IsNan()));
  const ParsedTable doubtful = parseTable(columnOf({"01/02/2024"}), {}, true);
  EXPECT_THAT(doubtful.rows[0][0], IsNan());
  EXPECT_THAT(doubtful.notes, ElementsAre(HasSubstr("write the year first")));
}

TEST(Cells, DatesInTheOrderOfTheRowsDoNotTeachThatOrder) {
  std::vector<Cell> days;
  for (int day = 1; day <= 20; ++day) days.emplace_back(messageOf("2024-03-", day));
  EXPECT_THAT(rowFor(taught(columnOf(days)), "2024-03-01"),
              ElementsAre(IsNan(), 0.5, 5, 0, IsNan()));
}

TEST(Cells, DatesMayStartAfterGaps) {
  Neuron neuron = taught(columnOf({{}}));
  teach(neuron, columnOf({"2024-03-01"}));
  neuron.merge(taught(columnOf({"2020-01-01"})));
  EXPECT_EQ(rowFor(neuron, "2024-03-02")[2], 6);
}

TEST(Cells, ACounterIsAGapOnlyWhileItCounts) {
  std::vector<Cell> hours;
  hours.reserve(24);
  for (int hour = 0; hour < 24; ++hour) hours.emplace_back(hour);
  Neuron stream = taught(columnOf({0}));
  for (int hour = 1; hour < 24; ++hour) teach(stream, columnOf({hour}));
  for (Neuron neuron : {taught(columnOf(hours)), stream}) {
    EXPECT_THAT(rowFor(neuron, 5)[0], IsNan());
    teach(neuron, columnOf({0, 1}));
    EXPECT_EQ(rowFor(neuron, 5)[0], 5);
  }
}

TEST(Cells, PlainFloatsCountTheRowsByTheSameRule) {
  Matrix rows(40, 2);
  std::vector<std::string> labels;
  for (size_t row = 0; row < 40; ++row) {
    rows[row][0] = static_cast<float>(row);
    rows[row][1] = (row < 20 ? 0.0F : 4.0F) + static_cast<float>(row % 7) / 7;
    labels.emplace_back(row < 20 ? "low" : "high");
  }
  const std::vector<float> late{1000, 0.5};
  for (const size_t batch : {1, 40}) {
    Neuron neuron(settingsFrom({.inputSize = 2, .input = "table"}));
    Step step;
    for (size_t first = 0; first < 40; first += batch) {
      step = step.then(neuron.learn(rows.view().rowRange(first, batch),
                                    std::span(labels).subspan(first, batch)));
    }
    EXPECT_THAT(step.notes, ElementsAre("in column 0, it counts the rows, so it is left out"));
    const Answer answer = Neuron::load(neuron.save()).predict(asConstView(late)).front();
    EXPECT_EQ(neuron.labels()[answer.label], "low");
    EXPECT_TRUE(answer.familiar);
    neuron.learn(rows.view().rowRange(3, 1), std::span(labels).first(1));
    EXPECT_EQ(neuron.columns().all[0].kind(), "number");
  }
  Neuron alone(settingsFrom({.inputSize = 1, .input = "table"}));
  EXPECT_THAT(alone.learn(rows.view().colRange(0, 1), labels).notes, ElementsAre());
  EXPECT_EQ(alone.columns().all[0].kind(), "number");
}

TEST(Cells, ACategoryOrAColumnsNameMayComeInAnotherUnicodeForm) {
  const std::string whole = "K\u00F6ln";
  const std::string split = "Ko\u0308ln";
  for (const auto& [first, later] : {std::pair(whole, split), {split, whole}}) {
    Neuron neuron = taught({{first}, {{first}, {later}}});
    teach(neuron, {{later}, {{later}}});
    EXPECT_THAT(neuron.columns().all[0].categoryNames(), ElementsAre(first));
    EXPECT_EQ(neuron.rowsOf({{later}, {{later}}})[0][0], categoryCode(first));
  }
}

TEST(Cells, AColumnThatWasLeftOutMayJoinLater) {
  Table unique{{"file", "other"}, {}};
  Table repeating = unique;
  for (int row = 0; row < 30; ++row) {
    unique.rows.push_back({messageOf("scan ", row), 0.5});
    repeating.rows.push_back({messageOf("scan ", row % 3), 0.5});
  }
  Table declared = unique;
  declared.categoryColumns = {"file"};
  for (const Table& later : {repeating, declared}) {
    Neuron neuron = taught(unique);
    EXPECT_EQ(neuron.columns().all[0].kind(), "id");
    teach(neuron, later);
    EXPECT_THAT(Neuron::load(neuron.save()).rowsOf(later)[0],
                ElementsAre(0.5, categoryCode("scan 0")));
  }
}

TEST(Cells, AnAbsentKeyIsZeroOnlyAmongSparseCounts) {
  Neuron neuron = taught({.names = {"word", "mass"}, .rows = {{1, 3750}}, .addsColumns = true});
  const Table other{.names = {"Word"}, .rows = {{1}}, .addsColumns = true};
  teach(neuron, other);
  EXPECT_THAT(neuron.rowsOf(other)[0], ElementsAre(0, IsNan(), 1));
}

/// Release 0.1.0 learned this row as "a", with `zip` declared as categories.
TEST(Cells, AVersion2FileReadsThemAsItDid) {
  const Table table{{"zip", "weight", "at", "seen", "since", "ok", "note"},
                    {{"01234", "12 kg", "13:45", "2024-03-01", 1700000000, true, "#DIV/0!"}}};
  const Neuron opened = loadNeuron(ATLAS_FIXTURES "/cells/v2.atlas");
  Neuron further = Neuron::load(opened.save());
  teach(further, table);
  for (const Neuron& neuron : {opened, further}) {
    EXPECT_THAT(neuron.rowsOf(table)[0],
                ElementsAre(categoryCode("1234"), categoryCode("12 kg"), categoryCode("13:45"),
                            1.7e9F, categoryCode("yes"), categoryCode("#DIV/0!")));
  }
}

}  // namespace
}  // namespace atlas::cells
