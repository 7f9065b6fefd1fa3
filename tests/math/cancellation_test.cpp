#include "atlas/math/threads.hpp"
#include "neuron/toy.hpp"

namespace atlas::toy::cancellation_test {

TEST(Cancellation, EndsALoopAtItsNextTaskAndOnlyWhileItLives) {
  size_t done = 0;
  const auto count = [&](size_t /*task*/) { ++done; };
  {
    const Cancellation cancellation([&] {
      if (done == 5) fail("cancelled");
    });
    EXPECT_REFUSED(parallelFor(100, count), "cancelled");
  }
  EXPECT_EQ(done, 5);
  parallelFor(100, count);
  EXPECT_EQ(done, 105);
}

TEST(Cancellation, LeavesANeuronAsItWas) {
  Neuron neuron = taught(Settings::plus(World(1).draw(1).images.cols()), World(1).draw(300));
  const Bytes before = neuron.save();
  const Examples more = World(1).draw(2000);
  size_t checks = 0;
  {
    const Cancellation cancellation([&] {
      if (++checks == 20) fail("cancelled");
    });
    EXPECT_REFUSED(neuron.learn(more.images, more.labels), "cancelled");
  }
  EXPECT_EQ(neuron.save(), before);
}

}  // namespace atlas::toy::cancellation_test
