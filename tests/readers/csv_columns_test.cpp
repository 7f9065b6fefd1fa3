// The columns of CSV files: what they hold, and how a later file's are matched with a neuron's.
#include "readers/reading.hpp"

namespace atlas::reading {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsNan;

class CsvColumnsOfFiles : public Files {
 protected:
  static Grid only(const Grid& grid, const Rows& cols) {
    Grid part;
    for (const Texts& row : grid) part.push_back(pick(row, cols));
    return part;
  }

  /// Puts a column before all others.
  static Grid with(Grid grid, const std::string& name,
                   const std::function<std::string(size_t)>& cell) {
    for (size_t row = 0; row < grid.size(); ++row)
      grid[row].insert(grid[row].begin(), row == 0 ? name : cell(row - 1));
    return grid;
  }

  static std::string headless(const Grid& grid) { return csv({grid.begin() + 1, grid.end()}); }

  Texts answers(const std::string& text) {
    options.labelled = false;
    Texts labels;
    for (const std::vector<float>& row : read(text).rows)
      labels.push_back(neuron.labels()[neuron.classify(asConstView(row))[0]]);
    options.labelled = true;
    return labels;
  }

  CsvColumnsOfFiles() { all.insert(all.begin(), {"a", "b", "c", "d", "label"}); }

  Contents expected = drinks();
  Grid all = gridOf(expected);
};

TEST_F(CsvColumnsOfFiles, AreFoundByNameOrElseByPosition) {
  for (const bool table : {true, false}) {
    options = {};
    options.table = options.learning = table;
    if (table) {
      learn(csv(all));
    } else {
      read(csv(all));
      remember(4);
    }
    EXPECT_EQ(read(csv(only(all, {4, 1, 0, 3, 2}))), expected);
    EXPECT_REFUSED(read(replaced(csv(all), "label", "kind")), "column \"label\" is missing");
    options.labelled = false;
    for (const std::string& text : {csv(only(all, {1, 0, 2, 3, 4})), csv(only(all, {3, 2, 1, 0})),
                                    headless(all), headless(only(all, {0, 1, 2, 3}))}) {
      EXPECT_EQ(read(text).rows, expected.rows);
    }
    EXPECT_THAT([&] { read(csv(only(all, {1, 2, 3, 4}))); },
                testing::ThrowsMessage<Error>(testing::EndsWith("column \"a\" is missing")));
    EXPECT_REFUSED(read(replaced(csv(all), "a,b,", "a,years,")),
                   R"(column "b" is missing, and column "years" is unknown)");
  }
}

TEST_F(CsvColumnsOfFiles, OneThatTheNeuronHasNeverSeenIsLeftOutWithANote) {
  learn(csv(all));
  EXPECT_EQ(read(csv(with(all, "shoe", [](size_t row) { return messageOf(row % 7); }))), expected);
  EXPECT_THAT(note, HasSubstr("column \"shoe\" left out as unknown"));
}

TEST_F(CsvColumnsOfFiles, TheLabelsAndTheIgnoredOnesAreRemembered) {
  // The first column looks as much like labels as the third.
  Grid grid{{"ward", "price", "diagnosis", "age"}};
  Contents wanted;
  for (size_t row = 0; row < 20; ++row) {
    grid.push_back({messageOf(row % 3), "900", messageOf(row % 2), messageOf(row * 7 % 20, ".5")});
    wanted.rows.push_back({static_cast<float>(row % 3), std::stof(grid.back()[3])});
    wanted.labels.push_back(grid.back()[2]);
  }
  for (const std::string& text : {csv(grid), headless(grid)}) {
    for (const bool table : {true, false}) {
      options = {};
      options.table = options.learning = table;
      options.labelColumn = "2";
      options.ignoredColumns = {"1"};
      EXPECT_EQ(read(text), wanted);
      remember(2);
      options.learning = true;
      EXPECT_EQ(read(text), wanted);
      options.labelColumn.clear();
      options.ignoredColumns.clear();
      EXPECT_EQ(read(text), wanted);
    }
  }
}

TEST_F(CsvColumnsOfFiles, IdsAndFreeTextHaveNoSayAndLaterFilesMayLackThemAndDates) {
  Grid wide = with(all, "name", [](size_t row) { return messageOf("\"Doe, no. ", row, '"'); });
  wide = with(wide, "seen", [](size_t row) { return messageOf("2024-03-", 10 + row % 20); });
  wide = with(wide, "id", [](size_t row) { return messageOf(1000 + row); });
  // What only the first column tells.
  for (size_t row = 1; row < wide.size(); ++row) {
    expected.labels[row - 1] = wide[row].back() = all[row].back() = row % 3 == 0 ? "old" : "young";
    wide[row][3] = all[row][0] = messageOf(row % 3 == 0 ? 60 : 20, ".", row);
  }
  learn(csv(only(wide, {3, 0, 1, 2, 4, 5, 6, 7})));
  EXPECT_THAT(note, HasSubstr("\"id\" left out as an index"));
  EXPECT_THAT(note, HasSubstr("\"name\" has no say until its cells repeat"));
  EXPECT_EQ(answers(csv(all)), expected.labels);
  const Bytes file = neuron.save();
  EXPECT_THAT(std::string(file.begin(), file.end()), testing::Not(HasSubstr("Doe")));
}

TEST_F(CsvColumnsOfFiles, GapsAreLearnedAndANewCategoryMayComeAtAnyTime) {
  const std::string header = "label,site,length,mass\n";
  const std::string birds = header +
                            "wren,south,_,_\nwren,north,10.1,9\nwren,north,9.8,10\n"
                            "crow,_,46,510\ncrow,north,48,540\ncrow,south,45,495\n";
  for (const char* gap : {"NA", "", "NaN", "?", "null"}) {
    const Contents got = read(replaced(birds, "_", gap));
    ASSERT_EQ(got.rows.size(), 6) << gap;
    EXPECT_THAT(got.rows[0], ElementsAre(categoryCode("south"), IsNan(), IsNan())) << gap;
    EXPECT_THAT(got.rows[3], ElementsAre(IsNan(), 46, 510)) << gap;
  }
  learn(replaced(birds, "_", "NA"));
  EXPECT_THAT(answers("site,length,mass\neast,,500\n,10,\n"), ElementsAre("crow", "wren"));
  learn(header + "gull,coast,46,500\ngull,coast,47,520\ngull,coast,45,530\n");
  EXPECT_THAT(answers("coast,46.5,515\nnorth,46.5,515\n"), ElementsAre("gull", "crow"));
  EXPECT_THAT(neuron.columns().all[1].categoryNames(), ElementsAre("coast", "north", "south"));
}

TEST_F(CsvColumnsOfFiles, MayHoldWordsAloneWithOrWithoutAHeader) {
  const Texts colours{"red", "dark green", "blue"};
  Grid grid;
  for (size_t row = 0; row < 24; ++row)
    grid.push_back({colours[row % 3], row % 2 == 1 ? "yes" : "no", row % 6 == 1 ? "eat" : "leave"});
  for (const std::string header : {"colour,ripe,verdict\n", ""}) {
    neuron = Neuron(settingsFrom({.input = "table"}));
    options = {};
    options.table = true;
    options.labelColumn = "last";
    learn(header + csv(grid));
    options.labelColumn.clear();
    EXPECT_EQ(toy::examplesIn(neuron), 24);
    EXPECT_THAT(answers(header + "dark green,TRUE,\ndark green,false,\n"),
                ElementsAre("eat", "leave"));
  }
}

TEST_F(CsvColumnsOfFiles, ACategoryThatLooksLikeASlipIsReadAsItIsWrittenWithANote) {
  const auto noteOn = [this](const std::function<std::string(size_t)>& site) {
    EXPECT_EQ(read(csv(with(all, "site", site))).rows[0][0], categoryCode(site(0)));
    return note;
  };
  const auto usual = [](size_t row) { return row % 2 == 1 ? "north" : "south"; };
  EXPECT_THAT(noteOn(usual), testing::Not(HasSubstr("in column")));
  EXPECT_THAT(noteOn([&](size_t row) { return row < 5 ? "North" : usual(row); }),
              HasSubstr(R"("site", "north" and "North" are different)"));
  EXPECT_THAT(noteOn([&](size_t row) { return row < 1 ? "nroth" : usual(row); }),
              HasSubstr("\"nroth\" is a category of one row"));
  EXPECT_THAT(noteOn([](size_t row) { return messageOf(row % 20, row % 2 == 1 ? " mi" : " km"); }),
              testing::ContainsRegex(" (km|mi)\" is a category, not a number"));
  learn(csv(with(all, "site", usual)));
  EXPECT_THAT(noteOn([](size_t /*row*/) { return "east"; }),
              HasSubstr("\"east\" is a category that the neuron has not learned"));
}

}  // namespace
}  // namespace atlas::reading
