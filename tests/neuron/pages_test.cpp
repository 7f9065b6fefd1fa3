// Merging, forgetting and the budget.
#include "neuron/toy.hpp"

namespace atlas::toy::pages_test {

FOR_EACH_PRESET(Pages);

bool holds(const Bytes& file, ConstRow numbers) {
  const std::string_view text(reinterpret_cast<const char*>(file.data()), file.size());
  return text.find({reinterpret_cast<const char*>(numbers.data()), numbers.size_bytes()}) !=
         std::string_view::npos;
}

size_t rowsHeld(const Bytes& file, const ChartEntry& entry) {
  size_t held = 0;
  for (const ConstView rows : {entry.chart()->frame(), entry.landmarks().points()}) {
    for (size_t row = 0; row < rows.rows(); ++row) held += holds(file, rows[row]) ? 1 : 0;
  }
  return held;
}

TEST_P(Pages, MergedNeuronsKnowBothWorlds) {
  Neuron neuron = taught(settings(), World(1).draw(600));
  neuron.merge(taught(settings(), World(2).draw(600)));
  neuron.merge(taught(settings(), World(3, 2).draw(600)));
  EXPECT_EQ(neuron.pages(), 3);
  EXPECT_EQ(neuron.labels().size(), 6);
  EXPECT_EQ(examplesIn(neuron), 1800);
  EXPECT_EQ(accuracy(neuron, World(1).draw(50) + World(2).draw(50) + World(3, 2).draw(50)), 1);
}

TEST(Merging, FoldsShardsOfOneWorldIntoTheChartsOfTheWhole) {
  const Examples all = World(1, 0, 0.01F).draw(900);
  Neuron whole(small("plus"));
  whole.learnWith(all.images, all.labels, {.page = 0});
  Neuron merged = taught(small("plus"), World(2).draw(300));
  for (const auto& [first, count] : {std::pair(0, 600), {600, 250}, {850, 50}})
    merged.merge(taught(small("plus"), all.part(first, count)));
  ASSERT_EQ(merged.pages(), 2);
  EXPECT_EQ(examplesOn(merged, 1), 900);
  const Chart& ours = *merged.entry(1, "0").chart();
  const Chart& theirs = *whole.entry(0, "0").chart();
  EXPECT_LT(squaredDistance(ours.mean(), theirs.mean()), 1e-9);
  EXPECT_NEAR(ours.variance(), theirs.variance(), 1e-3 * theirs.variance());
  for (size_t i = 0; i < 3; ++i)
    EXPECT_GT(std::abs(dot(ours.directions()[i], theirs.directions()[i])), 0.99);
  EXPECT_EQ(accuracy(merged, World(1).draw(50) + World(2).draw(50)), 1);
}

TEST(Merging, KeepsApartWorldsWithTheSameMeansAndOtherShapes) {
  const auto stretched = [](size_t axis) {
    Random random(axis);
    Examples drawn{Matrix(200, 8), std::vector<std::string>(200, "0")};
    for (size_t row = 0; row < drawn.size(); ++row) {
      for (float& x : drawn.images[row]) x = random.gaussian();
      drawn.images[row][axis % 8] *= 4;
    }
    return taught(settingsFrom({.inputSize = 8, .input = "features"}), drawn);
  };
  Neuron neuron = stretched(0);
  neuron.merge(stretched(8));
  EXPECT_EQ(neuron.pages(), 1);
  neuron.merge(stretched(1));
  EXPECT_EQ(neuron.pages(), 2);
}

TEST_P(Pages, NeuronsOfOtherPartsDoNotMerge) {
  Neuron neuron(settings());
  Settings other = settings();
  other.landmarks += 1;
  EXPECT_REFUSED(neuron.merge(Neuron(other)), "differ in landmarks");
  EXPECT_REFUSED(neuron.merge(Neuron(Settings::preset(GetParam(), 9))), "144 and 9");
}

TEST_P(Pages, NothingOfAForgottenPageIsInTheFile) {
  Neuron neuron = taught(settings(), World(1).draw(1024) + World(1, 4).draw(1024));
  std::vector<ChartEntry> gone;
  for (const char* label : {"0", "1", "2", "3"}) gone.push_back(chartEntry(neuron, 0, label));
  ASSERT_GT(rowsHeld(neuron.save(), gone[0]), 0);
  neuron.forgetPage(0);
  for (const ChartEntry& entry : gone) EXPECT_EQ(rowsHeld(neuron.save(), entry), 0);
  EXPECT_THAT(neuron.labels(), testing::UnorderedElementsAre("4", "5", "6", "7"));
  EXPECT_EQ(accuracy(neuron, World(1, 4).draw(50)), 1);
}

TEST_P(Pages, NothingOfAForgottenLabelIsInTheFile) {
  Neuron neuron = taught(settings(), World(1).draw(1024) + World(2).draw(1100));
  const std::vector gone{chartEntry(neuron, 0, "1"), chartEntry(neuron, 1, "1")};
  const Bytes kept = bytesOf(neuron.entry(0, "2"));
  neuron.forgetLabel("1");
  for (const ChartEntry& entry : gone) EXPECT_EQ(rowsHeld(neuron.save(), entry), 0);
  EXPECT_EQ(bytesOf(neuron.entry(0, "2")), kept);
  neuron.flush();
  EXPECT_THAT(neuron.labels(), testing::UnorderedElementsAre("0", "2", "3"));
}

TEST_P(Pages, TheBudgetIsNeverExceeded) {
  Settings tight = settings();
  tight.budget = budgetFor(tight, 2 * kClasses);
  Neuron neuron(tight);
  bool full = false;
  for (uint64_t number = 0; number < 4; ++number) {
    World world(number);
    for (int step = 0; step < 12; ++step) {
      const Examples batch = world.draw(64);
      full |= neuron.learn(batch.images, batch.labels).full;
      ASSERT_LE(neuron.floats(), tight.budget);
    }
  }
  EXPECT_TRUE(full);
  EXPECT_EQ(neuron.pages(), 2);
  const Examples more = World(1, 4).draw(1);
  const Examples known = World(1).draw(1);
  EXPECT_REFUSED(neuron.learn(more.images, more.labels), "no room for the new label");
  EXPECT_REFUSED(neuron.learnWith(known.images, known.labels, {.page = 2}),
                 "no room for another page");
  EXPECT_REFUSED(neuron.merge(Neuron(neuron)), "no room for the merged pages");
}

/// Labels {0, 1} on page 0 and {2} on page 1, with 100 examples of another world waiting.
Neuron withForeignExamplesWaiting(const Settings& settings) {
  Neuron neuron(settings);
  const Examples first = World(1).draw(600).only({"0", "1"});
  const Examples second = World(1).draw(600).only({"2"});
  neuron.learnWith(first.images, first.labels, {.page = 0});
  neuron.learnWith(second.images, second.labels, {.page = 1});
  teach(neuron, World(2).draw(400).only({"0", "1"}).part(0, 100));
  return neuron;
}

TEST(Budget, RoomIsCountedAfterTheWaitingExamplesHaveTakenTheirs) {
  Settings five = small("plus");
  five.budget = budgetFor(five, 5);
  Neuron neuron = withForeignExamplesWaiting(five);
  const Bytes before = neuron.save();
  const Examples more = World(1).draw(100).only({"3"});
  EXPECT_REFUSED(neuron.learnWith(more.images, more.labels, {.page = 0}),
                 "no room for the new label \"3\"");
  EXPECT_EQ(neuron.save(), before);
}

TEST(NamedPages, ANewPageKeepsItsNumberWhenWaitingExamplesOpenAnother) {
  Neuron neuron = withForeignExamplesWaiting(small("plus"));
  Neuron unnumbered = neuron;
  const Examples more = World(3).draw(50);
  for (int call = 0; call < 3; ++call)
    EXPECT_EQ(neuron.learnWith(more.images, more.labels, {.page = 2}).page, 2);
  EXPECT_EQ(examplesOn(neuron, 2), 150);
  EXPECT_EQ(examplesOn(neuron, 3), 100);
  EXPECT_EQ(unnumbered.learnWith(more.images, more.labels, {.page = Neuron::kNewPage}).page, 3);
}

TEST_P(Pages, AnAssignedNeuronAnswersAsItsOriginal) {
  const auto twoWorlds = [](size_t width) {
    Settings sized = settings();
    sized.inputSize = width;
    Neuron neuron(sized);
    for (size_t page = 0; page < 2; ++page) {
      const Examples examples = World(page).draw(1000);
      neuron.learnWith(examples.images.view().colRange(0, width), examples.labels, {.page = page});
    }
    return neuron;
  };
  const Matrix test = World(0).draw(20).images;
  Neuron used = twoWorlds(130);
  used.predict(test.view().colRange(0, 130));
  const Neuron wider = twoWorlds(kSize);
  used = wider;
  EXPECT_EQ(used.classify(test), Neuron::load(wider.save()).classify(test));
}

/// Does one random thing to the neuron.
void handle(Neuron& neuron, Random random) {
  World world(random.below(3), 2 * random.below(3));
  const Examples examples = world.draw(1 + random.below(300));
  const size_t choice = neuron.labels().empty() ? 0 : random.below(8);
  if (choice < 3) {
    teach(neuron, examples, 16 + random.below(100));
  } else if (choice == 3) {
    neuron.learnWith(examples.images, examples.labels, {.page = random.below(neuron.pages() + 1)});
  } else if (choice == 4) {
    neuron.merge(taught(neuron.settings(), examples));
  } else if (choice == 5) {
    neuron.forgetPage(random.below(neuron.pages()));
  } else if (choice == 6) {
    neuron.forgetLabel(std::string(neuron.labels()[random.below(neuron.labels().size())]));
  } else {
    neuron.flush();
  }
}

TEST_P(Pages, SavingAndLoadingBetweenAnyTwoStepsChangesNothing) {
  const Matrix test = World(0).draw(4).images;
  for (uint64_t seed = 0; seed < 6; ++seed) {
    Neuron kept(settings());
    Neuron reloaded(settings());
    for (uint64_t step = 0; step < 12; ++step) {
      SCOPED_TRACE(testing::Message() << "seed " << seed << ", step " << step);
      handle(kept, Random(seed, step));
      handle(reloaded, Random(seed, step));
      reloaded = Neuron::load(reloaded.save());
      ASSERT_EQ(reloaded.save(), kept.save());
      if (!kept.labels().empty()) ASSERT_EQ(reloaded.classify(test), kept.classify(test));
    }
  }
}

TEST_P(Pages, ForgettingWhatWasMergedLeavesThePagesAsTheyWere) {
  for (uint64_t seed = 0; seed < 6; ++seed) {
    Neuron ours(settings());
    Neuron theirs(settings());
    for (uint64_t step = 0; step < 6; ++step) handle(step % 2 ? ours : theirs, Random(seed, step));
    ours.flush();
    // Pages of one world would be folded, so theirs have other labels.
    for (const std::string& label : std::vector(theirs.labels()))
      theirs.renameLabel(label, "their " + label);
    Neuron both = ours;
    both.merge(theirs);
    EXPECT_EQ(examplesIn(both), examplesIn(ours) + examplesIn(theirs));
    while (both.pages() > ours.pages()) both.forgetPage(ours.pages());
    EXPECT_EQ(both.labels(), ours.labels());
    for (size_t page = 0; page < ours.pages(); ++page) {
      EXPECT_EQ(bytesOfPage(both, page), bytesOfPage(ours, page)) << "seed " << seed;
    }
  }
}

}  // namespace atlas::toy::pages_test
