#include "neuron/toy.hpp"

namespace atlas::toy::forking_test {

using testing::Contains;
using testing::Each;
using testing::ElementsAre;

FOR_EACH_PRESET(Forking);

TEST_P(Forking, ASteadyStreamKeepsOnePage) {
  EXPECT_EQ(taught(settings(), World(1).draw(6400)).pages(), 1);
}

TEST_P(Forking, OtherPagesStayByteIdentical) {
  Neuron neuron = taught(settings(), World(1).draw(1024) + World(2).draw(512));
  ASSERT_EQ(neuron.pages(), 2);
  const Bytes first = bytesOfPage(neuron, 0);
  const Bytes second = bytesOfPage(neuron, 1);
  teach(neuron, World(2).draw(1024));
  EXPECT_NE(bytesOfPage(neuron, 1), second);
  teach(neuron, World(3).draw(1024));
  EXPECT_EQ(bytesOfPage(neuron, 0), first);
  for (const int world : {1, 2, 3}) EXPECT_EQ(accuracy(neuron, World(world).draw(100)), 1);
}

TEST_P(Forking, AWorldThatComesBackReturnsToItsPage) {
  World home(1);
  Neuron neuron = taught(settings(), home.draw(1024) + World(2).draw(1024));
  const uint64_t before = examplesOn(neuron, 0);
  EXPECT_THAT(teach(neuron, home.draw(1024)), Contains(Event::returned).Times(1));
  EXPECT_EQ(neuron.pages(), 2);
  EXPECT_GT(examplesOn(neuron, 0), before + 700);
}

TEST_P(Forking, OtherLabelsOpenAPage) {
  const Neuron neuron = taught(settings(), World(1).draw(1024) + World(1, 4).draw(1024));
  EXPECT_EQ(neuron.pages(), 2);
  EXPECT_EQ(accuracy(neuron, World(1).draw(50) + World(1, 4).draw(50)), 1);
}

TEST_P(Forking, TheCallerMayNameThePage) {
  Neuron neuron = taught(settings(), World(1).draw(256));
  const Examples same = World(1).draw(10);
  const Examples other = World(2).draw(10);
  EXPECT_EQ(neuron.learnWith(same.images, same.labels, {.page = 1}).event, Event::forked);
  EXPECT_EQ(neuron.learnWith(other.images, other.labels, {.page = 0}).event, Event::returned);
  EXPECT_EQ(examplesOn(neuron, 0), 266);
  EXPECT_EQ(examplesOn(neuron, 1), 10);
}

TEST(BatchRule, ForksAfterExactlyThreeBatches) {
  Neuron neuron(small("paper"));
  EXPECT_THAT(teach(neuron, World(1).draw(1024)), Each(Event::learned));
  const Bytes first = bytesOfPage(neuron, 0);
  EXPECT_THAT(teach(neuron, World(2).draw(256)),
              ElementsAre(Event::unfamiliar, Event::unfamiliar, Event::forked, Event::learned));
  EXPECT_EQ(bytesOfPage(neuron, 0), first);
}

TEST(BatchRule, AFamiliarBatchEndsTheStreak) {
  Neuron neuron = taught(small("paper"), World(1).draw(1024));
  for (int round = 0; round < 3; ++round) teach(neuron, World(2).draw(128) + World(1).draw(64));
  EXPECT_EQ(neuron.pages(), 1);
}

TEST(BatchRule, ReportsEveryExampleThatItThrowsAway) {
  Neuron neuron = taught(small("paper"), World(1).draw(1024));
  World other(2);
  size_t discarded = 0;
  for (int batch = 0; batch < 5; ++batch) {
    const Examples examples = other.draw(64);
    discarded += neuron.learn(examples.images, examples.labels).discarded;
  }
  EXPECT_EQ(discarded, 3 * 64);
  EXPECT_EQ(examplesIn(neuron) + discarded, 1024 + 5 * 64);
}

TEST(WindowRule, BatchingChangesNothing) {
  const Examples stream = World(1).draw(900) + World(2).draw(700) + World(1).draw(500);
  const Bytes expected = taught(small("plus"), stream, 128).save();
  for (const size_t batch : {1, 10, 1000}) {
    EXPECT_EQ(taught(small("plus"), stream, batch).save(), expected) << batch;
  }
}

TEST(WindowRule, EveryExampleIsLearnedOnItsOwnWorldsPage) {
  for (const size_t length : {800, 900, 1000, 1024}) {
    Neuron neuron = taught(small("plus"), World(1).draw(length) + World(2).draw(700));
    EXPECT_EQ(examplesIn(neuron), length + 700);
    neuron.flush();
    ASSERT_EQ(neuron.pages(), 2);
    EXPECT_NEAR(examplesOn(neuron, 0), length, 1);
    EXPECT_EQ(examplesOn(neuron, 0) + examplesOn(neuron, 1), length + 700);
  }
}

TEST(WindowRule, AFewExamplesOfANewLabelCountAtOnceAndOpenNoPage) {
  World home(1);
  Neuron neuron = taught(small("plus"), home.draw(1024));
  const Examples few = World(1, 4).draw(5);
  teach(neuron, few, 1);
  EXPECT_EQ(accuracy(neuron, few), 1);
  teach(neuron, home.draw(600));
  neuron.flush();
  EXPECT_EQ(neuron.pages(), 1);
  EXPECT_EQ(accuracy(neuron, few), 1);
}

}  // namespace atlas::toy::forking_test
