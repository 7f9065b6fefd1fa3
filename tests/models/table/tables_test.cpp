// A neuron for tables: its promises.
#include "atlas/files/model_file.hpp"
#include "atlas/neuron/input_choice.hpp"
#include "neuron/toy.hpp"

namespace atlas::toy::tables_test {

struct Taught {
  Table table{{"size", "colour", "noise"}, {}};
  std::vector<std::string> labels;

  Taught part(size_t first, size_t count) const {
    const Rows rows = rowsBetween(first, first + count);
    return {{table.names, pick(table.rows, rows)}, pick(labels, rows)};
  }
};

/// The size tells "a" from the others, and the colour tells "b" from "c".
Taught draw(size_t count, uint64_t seed) {
  Random random(seed);
  Taught drawn;
  for (size_t row = 0; row < count; ++row) {
    const size_t label = random.below(3);
    const bool red = label == 0 ? random.below(2) == 0 : label == 1;
    drawn.table.rows.push_back({(label == 0 ? 0.0F : 8.0F) + random.gaussian(),
                                red ? "red" : "blue",
                                row % 7 == 0 ? Cell() : Cell(1e4 * random.gaussian())});
    drawn.labels.emplace_back(1, "abc"[label]);
  }
  return drawn;
}

Neuron neuronOf(const Taught& lesson, Options options = {}) {
  options.input = "table";
  Neuron neuron(settingsFrom(options));
  neuron.learn(lesson.table, lesson.labels);
  return neuron;
}

/// Of one label, for each of some fixed rows.
std::vector<float> chances(const Neuron& neuron, const std::string& label = "a") {
  std::vector<float> all;
  for (const Answer& answer : neuron.predict(neuron.rowsOf(draw(30, 99).table))) {
    for (const RankedClass& each : answer.ranking) {
      if (neuron.labels()[each.label] == label) all.push_back(each.probability);
    }
  }
  return all;
}

void expectSameAnswers(const Neuron& one, const Neuron& other) {
  EXPECT_THAT(chances(one), testing::Pointwise(testing::FloatNear(1e-4F), chances(other)));
}

TEST(Tables, MergingIsLearningBothEvenWithColumnsInAnotherOrder) {
  const Taught all = draw(300, 1);
  const Options few{.landmarks = 40};
  Taught second = all.part(100, 200);
  std::ranges::reverse(second.table.names);
  for (std::vector<Cell>& row : second.table.rows) std::ranges::reverse(row);
  Neuron merged = neuronOf(all.part(0, 100));
  merged.merge(neuronOf(second));
  expectSameAnswers(merged, neuronOf(all));

  Neuron sampled = neuronOf(all.part(0, 100), few);
  sampled.merge(neuronOf(all.part(100, 200), few));
  EXPECT_EQ(sampled.floats(), neuronOf(all, few).floats());

  second.table.names[0] = "din";
  EXPECT_REFUSED(merged.merge(neuronOf(second)), "column \"noise\" is missing");
}

TEST(Tables, ForgettingAndJoiningLeaveWhatNeverKnewTheDifference) {
  const Taught all = draw(150, 2);
  Taught without;
  Taught joined = all;
  for (size_t row = 0; row < all.labels.size(); ++row) {
    if (all.labels[row] == "c") {
      joined.labels[row] = "b";
      continue;
    }
    without.table.rows.push_back(all.table.rows[row]);
    without.labels.push_back(all.labels[row]);
  }
  Neuron neuron = neuronOf(all);
  neuron.forgetLabel("c");
  expectSameAnswers(neuron, neuronOf(without));

  neuron = neuronOf(without);
  neuron.learn(all.table, all.labels, {.page = Neuron::kNewPage});
  neuron.forgetPage(1);
  expectSameAnswers(neuron, neuronOf(without));

  neuron = neuronOf(all);
  neuron.joinLabels("c", "b");
  expectSameAnswers(neuron, neuronOf(joined));
}

TEST(Tables, OneCellAmongGapsIsEnough) {
  Random random(11);
  Taught steps{{{"a", "b", "c", "d"}, {}}, {}};
  for (size_t row = 0; row < 90; ++row) {
    steps.labels.push_back(std::to_string(row % 3));
    for (Cell& cell : steps.table.rows.emplace_back(4)) cell = 40 * (row % 3) + random.below(12);
  }
  const Neuron neuron = neuronOf(steps);
  const Table asked{steps.table.names,
                    {{{}, {}, {}, 5}, {45, {}, {}, {}}, {{}, 85, {}, {}}, {{}, {}, {}, {}}}};
  const std::vector<Answer> answers = neuron.predict(neuron.rowsOf(asked));
  for (size_t label = 0; label < 3; ++label) {
    EXPECT_EQ(answers[label].label, label);
    EXPECT_GT(answers[label].probability, 0.9);
  }
  EXPECT_LT(answers[3].probability, 0.4);
}

TEST(Tables, WholeNumbersKeepTheirOrderAmongManyThatReadUnknown) {
  Taught ages{{{"age"}, {}}, {}};
  for (int age = 0; age < 120; age += 2) {
    ages.table.rows.push_back({age % 3 == 0 ? Cell("unknown") : Cell(age)});
    ages.labels.emplace_back(age < 60 ? "young" : "old");
  }
  const Neuron neuron = neuronOf(ages);
  const std::vector<std::string> truths{"young", "old"};
  EXPECT_EQ(neuron.countCorrect(neuron.rowsOf({{"age"}, {{21}, {99}}}), truths), 2);
}

TEST(Tables, AWeightIsSoManyCopies) {
  const Taught all = draw(20, 3);
  const Taught half = all.part(0, 10);
  Neuron copies = neuronOf(all);
  copies.learn(half.table, half.labels);
  std::vector<float> weights(20, 1);
  std::fill_n(weights.begin(), 10, 2);
  Neuron weighted(settingsFrom({.input = "table"}));
  weighted.learn(all.table, all.labels, {weights});
  EXPECT_EQ(chances(weighted), chances(copies));
  EXPECT_NE(chances(weighted), chances(neuronOf(all)));
}

TEST(Tables, AFreshRowCountsAtOnceAndIsSaved) {
  const Taught all = draw(400, 4);
  Neuron neuron = neuronOf(all.part(0, 300));
  for (size_t row = 300; row < 400; ++row) {
    neuron.learn(all.part(row, 1).table, all.part(row, 1).labels);
  }
  const Neuron loaded = Neuron::load(neuron.save(Encoding::bits8));
  EXPECT_EQ(chances(loaded), chances(neuron));
  neuron.flush();
  EXPECT_EQ(chances(neuron), chances(neuronOf(all)));

  const Table odd{all.table.names, {{30, "red", 0}}};
  const Matrix nearby = neuron.rowsOf({odd.names, {{30.1, "red", 10}}});
  const auto distance = [&] {
    const Explanation why = neuron.explain(nearby[0], "a");
    return std::ranges::find(why.terms, "nearest", &TermScore::name)->distance;
  };
  const float before = distance();
  neuron.learn(odd, std::vector<std::string>{"a"});
  EXPECT_LT(distance(), before - 3);
  EXPECT_EQ(neuron.countCorrect(neuron.rowsOf(odd), std::vector<std::string>{"a"}), 1);
}

/// Past 1,024 rows the trees are grown a step at each answer, and a file may hold two fits.
TEST(SlowTables, NeitherQuestionsNorSavingChangeAnything) {
  const Taught all = draw(2000, 12);
  Neuron left = neuronOf(all.part(0, 600));
  Neuron asked = left;
  for (size_t first = 600; first < 2000; first += 20) {
    const Taught lesson = all.part(first, 20);
    left.learn(lesson.table, lesson.labels);
    asked.learn(lesson.table, lesson.labels);
    asked.predict(asked.rowsOf(lesson.table));
    if (first % 60 == 0) asked = Neuron::load(asked.save());
  }
  EXPECT_TRUE(asked.save() == left.save());
  EXPECT_EQ(chances(asked), chances(left));
}

TEST(SlowTables, ALargeStreamDropsAClassAndKeepsTheOthers) {
  const auto merged = [](Taught drawn) {
    std::ranges::replace(drawn.labels, std::string("c"), std::string("b"));
    return drawn;
  };
  Neuron neuron = neuronOf(draw(2500, 17), {.follow = true});
  const Taught exam = merged(draw(200, 18));
  for (const uint64_t seed : {19, 20, 21}) {
    const Taught lesson = merged(draw(150, seed));
    neuron.learn(lesson.table, lesson.labels);
    neuron = Neuron::load(neuron.save());
    EXPECT_GE(neuron.countCorrect(neuron.rowsOf(exam.table), exam.labels), 198);
  }
  EXPECT_GT(examplesOn(neuron, 1), 1500);
}

TEST(Tables, UnlearningLeavesWhatNeverLearnedTheRows) {
  Taught all = draw(150, 13);
  all.table.rows.back()[1] = "telltale";
  const Taught last = all.part(120, 30);
  Neuron neuron = neuronOf(all);
  const Matrix rows = neuron.rowsOf(last.table);
  neuron.unlearn(rows, last.labels);
  EXPECT_EQ(chances(neuron), chances(neuronOf(all.part(0, 120))));
  EXPECT_EQ(examplesIn(neuron), 120);
  EXPECT_THAT(neuron.columns().all[1].categoryNames(), testing::ElementsAre("blue", "red"));
  EXPECT_REFUSED(neuron.unlearn(rows, last.labels), "not among the examples");

  neuron.learn(last.table, last.labels, {std::vector<float>(30, 3)});
  neuron.unlearn(rows, last.labels, std::vector<float>(30, 2));
  neuron.flush();
  EXPECT_EQ(chances(neuron), chances(neuronOf(all)));
}

TEST(Tables, ItSaysWhichColumnsMatter) {
  for (const bool follow : {false, true}) {
    const std::vector<ColumnScore> all = neuronOf(draw(600, 14), {.follow = follow}).importances();
    ASSERT_EQ(all.size(), 3);
    EXPECT_EQ(all[2].name, "noise");
    EXPECT_GT(std::min(all[0].score, all[1].score), 0.25);
    EXPECT_LT(all[2].score, 0.02);
    EXPECT_NEAR(all[0].score + all[1].score + all[2].score, 1, 1e-5);
  }
}

/// Rows of six standard normal numbers around `centre`, labelled by a rule.
Examples drawBy(const std::function<int(ConstRow)>& rule, size_t count, uint64_t seed,
                float centre = 0) {
  Random random(seed);
  Examples drawn{Matrix(count, 6), {}};
  for (size_t row = 0; row < count; ++row) {
    for (float& cell : drawn.images[row]) cell = random.gaussian();
    drawn.labels.push_back(std::to_string(rule(drawn.images[row])));
    for (float& cell : drawn.images[row]) cell += centre;
  }
  return drawn;
}

int thresholds(ConstRow x) { return (x[0] > 0.3 && x[1] < 0.5) || x[2] > 1 ? 1 : 0; }

Neuron numeric(const Examples& lesson, Options options = {}) {
  options.input = "table";
  options.inputSize = 6;
  Neuron neuron(settingsFrom(options));
  neuron.learn(lesson.images, lesson.labels);
  return neuron;
}

TEST(SlowTables, RulesAreLearnedAndSoIsADifferenceOfTwoColumns) {
  EXPECT_GE(accuracy(numeric(drawBy(thresholds, 2000, 1)), drawBy(thresholds, 1000, 2)), 0.99);
  const auto nearlyEqual = [](uint64_t seed) {
    Examples drawn = drawBy([](ConstRow x) { return std::abs(x[1]) > 0.7 ? 1 : 0; }, 1000, seed);
    for (size_t row = 0; row < drawn.size(); ++row)
      drawn.images[row][1] = drawn.images[row][0] + 0.05F * drawn.images[row][1];
    return drawn;
  };
  EXPECT_GE(accuracy(numeric(nearlyEqual(3)), nearlyEqual(4)), 0.93);
}

/// The mean accuracy after some rows of two numbers and perhaps a date, labelled by a rule.
double accuracyWithDates(bool dated, const std::function<bool(float, float, int, int)>& rule,
                         size_t rows = 200) {
  constexpr size_t kTrials = 8;
  Random random(21);
  size_t right = 0;
  for (size_t trial = 0; trial < kTrials; ++trial) {
    Taught all{{{"a", "b", "at"}, {}}, {}};
    for (size_t row = 0; row < 400; ++row) {
      const float a = random.gaussian();
      const float b = random.gaussian();
      const auto hours = static_cast<int>(random.below(17'000));
      const double seconds = 1704067200.0 + 3600.0 * hours;  // From a Monday's midnight.
      all.table.rows.push_back({a, b, dated ? Cell(seconds) : Cell()});
      all.labels.emplace_back(rule(a, b, hours / 24 % 7, hours % 24) ? "yes" : "no");
    }
    const Neuron neuron = neuronOf(all.part(0, rows));
    const Taught exam = all.part(200, 200);
    right += neuron.countCorrect(neuron.rowsOf(exam.table), exam.labels);
  }
  return static_cast<double>(right) / (200 * kTrials);
}

TEST(SlowTables, AUselessDateCostsLittleAndAUsefulOneDecides) {
  const auto signs = [](float a, float b, int, int) { return a * b > 0; };
  EXPECT_GT(accuracyWithDates(true, signs), accuracyWithDates(false, signs) - 0.015);
  EXPECT_GT(accuracyWithDates(true, signs, 60), accuracyWithDates(false, signs, 60) - 0.03);
  const auto open = [](float, float, int day, int hour) {
    return day < 5 && hour > 8 && hour < 17;
  };
  EXPECT_GT(accuracyWithDates(true, open), 0.97);
  const auto turned = [](float a, float, int day, int) { return (a > 0) != (day > 4); };
  EXPECT_GT(accuracyWithDates(true, turned), 0.97);
}

TEST(Tables, AWildCellCostsNothingFirstOrLaterAndAWildQuestionIsUnfamiliar) {
  const Taught wild{{Taught().table.names, {{999'999, "red", 0}}}, {"a"}};
  const Taught lesson = draw(100, 16);
  const Taught exam = draw(200, 17);
  for (const auto& [first, later] : {std::pair(wild, lesson), {lesson, wild}}) {
    Neuron neuron = neuronOf(first);
    neuron.learn(later.table, later.labels);
    EXPECT_GE(neuron.countCorrect(neuron.rowsOf(exam.table), exam.labels), 199);
  }
  const Neuron tame = neuronOf(lesson);
  const Answer answer = tame.predict(tame.rowsOf(wild.table)).front();
  EXPECT_FALSE(answer.familiar);
  EXPECT_LT(answer.probability, 0.9);
}

TEST(Tables, LabelsThatFollowNoColumnGetNoConfidence) {
  Random coin(18);
  const auto flip = [&](ConstRow) { return static_cast<int>(coin.below(2)); };
  double sum = 0;
  for (const Answer& answer : numeric(drawBy(flip, 300, 1)).predict(drawBy(flip, 300, 2).images))
    sum += answer.probability;
  EXPECT_LT(sum / 300, 0.6);
}

TEST(SlowTables, BalancedWeightsFindARareClass) {
  const auto rare = [](ConstRow x) { return x[0] > 1.7 ? 1 : 0; };
  const auto blurred = [&](uint64_t seed) {
    Examples drawn = drawBy(rare, 2000, seed);
    for (size_t row = 0; row < drawn.size(); ++row)
      drawn.images[row][0] += std::exchange(drawn.images[row][1], 0.0F);
    return drawn;
  };
  Neuron neuron = numeric(blurred(1));
  const Examples test = blurred(2).only({"1"});
  EXPECT_LT(accuracy(neuron, test), 0.5);
  neuron.setClassWeight("balanced");
  EXPECT_GT(accuracy(neuron, test), 0.75);
}

TEST(SlowTables, AFullTableKeepsASmallWorldARareClassAndCorrections) {
  const auto sides = [](ConstRow x) { return x[0] > 0 ? 1 : 0; };
  Neuron neuron = numeric(drawBy(sides, 120, 1, 6), {.budget = 4000 * 7});
  const Examples rare = drawBy([](ConstRow /*x*/) { return 2; }, 12, 2, -5);
  const Examples corrections = drawBy([](ConstRow x) { return 1 - thresholds(x); }, 10, 3);
  for (const Examples& lesson : {rare, corrections, drawBy(thresholds, 10'000, 4)}) {
    neuron.learn(lesson.images, lesson.labels);
  }
  EXPECT_EQ(accuracy(neuron, corrections), 1);
  const Examples more = drawBy(thresholds, 100'000, 5);
  neuron.learn(more.images, more.labels);
  EXPECT_LE(neuron.floats(), 4000 * 7);
  EXPECT_GE(accuracy(neuron, drawBy(thresholds, 1000, 6)), 0.98);
  EXPECT_GE(accuracy(neuron, drawBy(sides, 300, 7, 6)), 0.8);
  EXPECT_GE(accuracy(neuron, drawBy([](ConstRow /*x*/) { return 2; }, 100, 8, -5)), 0.95);
}

TEST(SlowTables, AStepSaysWhenABudgetHasNoRoomForCorrections) {
  const Examples coins =
      drawBy([](ConstRow x) { return std::sin(1e4 * x[0]) > 0 ? 1 : 0; }, 1000, 1);
  Neuron neuron = numeric(coins.part(0, 100), {.budget = 300 * 7});
  EXPECT_EQ(neuron.learn(coins.part(100, 100).images, coins.part(100, 100).labels).lostCorrections,
            0);
  EXPECT_GT(neuron.learn(coins.images, coins.labels).lostCorrections, 300);
}

/// The release wrote these from rows like those of `draw`. The first kept 40 rows a class, and has
/// some that wait. In the second "a" and "b" have changed places.
TEST(SlowTables, ReleasedFilesAnswerAndGoOnLearning) {
  const Taught exam = draw(200, 15);
  const Taught more = draw(300, 16);
  Neuron neuron = loadNeuron(ATLAS_FIXTURES "/tables/v2-sampled.atlas");
  EXPECT_EQ(examplesIn(neuron), 600);
  EXPECT_GE(neuron.countCorrect(neuron.rowsOf(exam.table), exam.labels), 198);
  neuron.learn(more.table, more.labels);
  EXPECT_GE(neuron.countCorrect(neuron.rowsOf(exam.table), exam.labels), 198);

  neuron = loadNeuron(ATLAS_FIXTURES "/tables/v2-swapped.atlas");
  EXPECT_LT(neuron.countCorrect(neuron.rowsOf(exam.table), exam.labels), 90);
  EXPECT_EQ(neuron.learn(more.table, more.labels).event, Event::returned);
  EXPECT_GE(neuron.countCorrect(neuron.rowsOf(exam.table), exam.labels), 198);

  // What was the default limit holds a table back no longer.
  EXPECT_EQ(loadNeuron(ATLAS_FIXTURES "/v2-table.atlas").settings().landmarks,
            neuronOf(more).settings().landmarks);
}

TEST(Tables, FilesOfVersion3AnswerAndAreWrittenAsTheyWereRead) {
  const Taught exam = draw(200, 15);
  for (const char* name : {"/tables/v3-table.atlas", "/tables/v3-follow.atlas"}) {
    const std::filesystem::path file = std::string(ATLAS_FIXTURES) + name;
    const Neuron neuron = loadNeuron(file);
    EXPECT_GE(neuron.countCorrect(neuron.rowsOf(exam.table), exam.labels), 195);
    EXPECT_EQ(neuron.savedSize(), std::filesystem::file_size(file));
  }
}

TEST(Tables, ABudgetHoldsOnAnyStream) {
  const Settings settings = settingsFrom({.inputSize = 3, .input = "table", .landmarks = 20});
  const uint64_t budget = budgetFor(settings, 3);
  const Taught all = draw(900, 5);
  Neuron neuron = neuronOf(all.part(0, 800), {.budget = budget, .landmarks = 20});
  for (size_t row = 800; row < 900; ++row) {
    neuron.learn(all.part(row, 1).table, all.part(row, 1).labels);
    ASSERT_LE(neuron.floats(), budget);
  }
  const Taught exam = draw(100, 6);
  EXPECT_GE(neuron.countCorrect(neuron.rowsOf(exam.table), exam.labels), 97);
  EXPECT_REFUSED(neuron.learn(all.part(0, 1).table, std::vector<std::string>{"d"}), "budget");
}

TEST(Tables, KnownRowsAreFamiliarAtTheShareAskedFor) {
  Neuron neuron = neuronOf(draw(900, 7));
  const Matrix rows = neuron.rowsOf(draw(1000, 8).table);
  for (const float share : {0.95F, 0.7F}) {
    neuron.setFamiliarShare(share);
    // Held-out rows had fewer neighbours, so the share errs on the high side.
    const auto familiar =
        static_cast<float>(std::ranges::count_if(neuron.predict(rows), &Answer::familiar)) / 1000;
    EXPECT_GT(familiar, share - 0.02);
    EXPECT_LT(familiar, share + (1 - share) / 2);
  }
  EXPECT_FALSE(
      neuron.predict(neuron.rowsOf({{"size", "colour", "noise"}, {{40, "red", 0}}}))[0].familiar);
}

TEST(SlowTables, KnownRowsAreFamiliarIfManyColumnsTellTheSame) {
  World world(1, 0, 0.2F);
  const Neuron neuron =
      taught(settingsFrom({.inputSize = kSize, .input = "table"}), world.draw(600), 600);
  EXPECT_GE(std::ranges::count_if(neuron.predict(world.draw(400).images), &Answer::familiar), 360);
}

TEST(Tables, AColumnThatComesLaterHasHadGaps) {
  Taught all = draw(200, 9);
  Taught narrow = all.part(0, 100);
  narrow.table.names.pop_back();
  for (size_t row = 0; row < 100; ++row) {
    narrow.table.rows[row].pop_back();
    all.table.rows[row].back() = {};
  }
  Neuron neuron = neuronOf(narrow);
  Taught wide = all.part(100, 100);
  EXPECT_REFUSED(neuron.learn(wide.table, wide.labels), "column \"noise\" is unknown");
  wide.table.addsColumns = true;
  neuron.learn(wide.table, wide.labels);
  expectSameAnswers(Neuron::load(neuron.save()), neuronOf(all));
}

TEST(Tables, TheKindOfInputIsToldFromTheRows) {
  Random random(10);
  const auto rowsOf = [&](size_t cols, double low, double high) {
    Matrix rows(50, cols);
    for (size_t row = 0; row < rows.rows(); ++row) {
      for (float& x : rows[row]) x = static_cast<float>(random.uniform(low, high));
    }
    return rows;
  };
  EXPECT_EQ(inputFor({}, rowsOf(8, -1, 1)), "table");
  EXPECT_EQ(inputFor({.directions = 4}, rowsOf(8, -1, 1)), "table");
  EXPECT_EQ(inputFor({}, rowsOf(100, 0, 1)), "pixels");
  Matrix rows = rowsOf(100, -1, 1);
  EXPECT_EQ(inputFor({}, rows), "embeddings");
  for (size_t row = 0; row < 20; ++row) rows[row][row] = kGap;
  EXPECT_EQ(inputFor({}, rows), "table");
}

}  // namespace atlas::toy::tables_test
