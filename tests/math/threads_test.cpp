#include "atlas/math/threads.hpp"

#include <thread>

#include "neuron/toy.hpp"

namespace atlas::toy::threads_test {

FOR_EACH_PRESET(Threads);

TEST(ParallelFor, RunsEveryTaskOnceEvenWhenNested) {
  setThreads(3);
  std::vector<int> runs(400);
  parallelFor(20, [&](size_t i) { parallelFor(20, [&](size_t j) { ++runs[20 * i + j]; }); });
  EXPECT_THAT(runs, testing::Each(1));
}

TEST(ParallelFor, RethrowsATasksErrorAndWorksOn) {
  setThreads(3);
  const auto task = [](size_t i) {
    if (i == 7) fail("seven");
  };
  EXPECT_REFUSED(parallelFor(50, task), "seven");
  EXPECT_NO_THROW(parallelFor(7, task));
}

TEST_P(Threads, ChangeNoResult) {
  const Examples stream = World(1, 0, 0.2F).draw(1280) + World(2, 0, 0.2F).draw(1600);
  const Matrix test = World(3).draw(400).images;
  setThreads(1);
  const Neuron alone = taught(settings(), stream, 160);
  const std::vector<size_t> expected = alone.classify(test);
  setThreads(3);
  const Neuron together = taught(settings(), stream, 160);
  EXPECT_EQ(together.save(), alone.save());
  EXPECT_EQ(together.classify(test), expected);
}

TEST_P(Threads, MayAskOneNeuronAtOnce) {
  setThreads(2);
  const Neuron neuron = taught(settings(), World(1).draw(1100) + World(2).draw(1400));
  const Examples test = World(1).draw(100) + World(2).draw(100);
  std::vector<double> accuracies(4);
  std::vector<std::thread> askers;
  askers.reserve(accuracies.size());
  for (double& each : accuracies) askers.emplace_back([&] { each = accuracy(neuron, test); });
  for (std::thread& asker : askers) asker.join();
  EXPECT_THAT(accuracies, testing::Each(1));
}

}  // namespace atlas::toy::threads_test
