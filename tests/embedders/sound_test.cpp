// Sound on its way to the network. tests/python/test_sounds.py runs that too.
#include <gmock/gmock.h>

#include <cmath>
#include <numbers>

#include "atlas/embedders/halves.hpp"
#include "atlas/embedders/sound/clip.hpp"
#include "atlas/embedders/sound/listener.hpp"
#include "atlas/error.hpp"
#include "atlas/math/kernels.hpp"
#include "atlas/math/random.hpp"

namespace atlas {
namespace {

using Wave = std::vector<float>;

Wave toneOf(double hertz, double seconds, size_t rate = kSoundRate, double height = 0.5) {
  Wave wave(static_cast<size_t>(seconds * static_cast<double>(rate)));
  const double step = 2 * std::numbers::pi * hertz / static_cast<double>(rate);
  for (size_t i = 0; i < wave.size(); ++i)
    wave[i] = static_cast<float>(height * std::sin(step * static_cast<double>(i)));
  return wave;
}

/// A quiet room, with a tone of that length from each of these seconds on.
Wave roomWith(double seconds, std::initializer_list<double> starts, double length = 0.3) {
  Wave wave = toneOf(0, seconds);
  Random random(1);
  for (float& sample : wave) sample = 0.001F * (static_cast<float>(random.below(201)) / 100 - 1);
  const Wave tone = toneOf(700, length);
  for (const double start : starts)
    addScaled(Row(wave).subspan(static_cast<size_t>(start * kSoundRate), tone.size()), 1, tone);
  return wave;
}

Wave monoOf(ConstRow samples, SoundFormat format, size_t piece = SIZE_MAX) {
  MonoStream stream(format);
  Wave mono;
  for (; !samples.empty(); samples = samples.subspan(std::min(piece, samples.size())))
    std::ranges::copy(stream.add(samples.first(std::min(piece, samples.size()))),
                      back_inserter(mono));
  std::ranges::copy(stream.finish(), back_inserter(mono));
  return mono;
}

/// Away from both ends.
float gapBetween(ConstRow one, ConstRow other) {
  return std::sqrt(squaredDistance(one.subspan(200, 1000), other.subspan(200, 1000)) / 1000);
}

TEST(Sound, EveryRateGivesTheSameToneInPiecesOfAnySize) {
  for (const size_t rate : {8000, 11'025, 16'000, 44'100, 44'101, 48'000, 192'000}) {
    const SoundFormat format(static_cast<double>(rate), 1);
    const Wave tone = toneOf(3000, 0.1, rate);
    const Wave mono = monoOf(tone, format);
    EXPECT_NEAR(mono.size(), 1600, 1) << rate;
    EXPECT_LT(gapBetween(mono, toneOf(3000, 0.1)), 1e-3) << rate;
    EXPECT_EQ(monoOf(tone, format, 7), mono) << rate;
  }
}

TEST(Sound, WhatIsTooHighFor16KilohertzIsLeftOut) {
  EXPECT_LT(gapBetween(monoOf(toneOf(9000, 0.1, 48'000), {48'000, 1}), toneOf(0, 0.1)), 1e-4);
}

TEST(Sound, ChannelsInOppositePhaseDoNotCancel) {
  Wave stereo;
  for (const float sample : toneOf(440, 0.1)) stereo.insert(stereo.end(), {sample, -sample});
  EXPECT_LT(gapBetween(monoOf(stereo, {kSoundRate, 2}), toneOf(440, 0.1)), 1e-5);
}

TEST(Sound, ATonesPowerIsInItsBandWhateverTheOffset) {
  Wave tone = toneOf(480, 0.1);
  for (float& sample : tone) sample += 0.4F;
  const MelFrame frame = melFramesOf(tone)[5];
  EXPECT_NEAR(frame.power, 0.125, 0.005);
  // The bands are 37.2 Hz apart there.
  EXPECT_EQ(std::ranges::max_element(frame.bands) - frame.bands.begin(), 12);
  EXPECT_LT(frame.bands[0], 1e-6 * frame.bands[12]);
}

TEST(Sound, ATakeSplitsAtItsPauses) {
  const std::vector<FrameSpan> repeats = splitAtPauses(melFramesOf(roomWith(3, {0, 1, 2.7})));
  ASSERT_EQ(repeats.size(), 3);
  EXPECT_NEAR(repeats[1].first, 100 - kBurstMargin, 2);
  EXPECT_NEAR(repeats[1].end, 130 + kBurstMargin, 2);
  EXPECT_TRUE(splitAtPauses(melFramesOf(roomWith(3, {}))).empty());
  EXPECT_EQ(splitAtPauses(melFramesOf(toneOf(700, 3))).size(), 1);
}

TEST(Sound, ALongClipKeepsItsLoudPart) {
  Clip clip({kSoundRate, 1});
  const Wave room = roomWith(10, {});
  clip.add(roomWith(10, {4}));
  for (int i = 0; i < 14; ++i) clip.add(room);
  const Embedding prepared = clip.finish();
  ASSERT_EQ(prepared.passes().size(), 1);
  EXPECT_THAT(prepared.passes()[0].shape, testing::ElementsAre(1, 80, 100));
}

TEST(Sound, BadSamplesAreRefused) {
  EXPECT_THROW(Clip({kSoundRate, 1}).finish(), Error);
  EXPECT_THROW(Clip({kSoundRate, 1}).add(Wave{0, NAN}), Error);
  EXPECT_THROW(SoundFormat(NAN, 1), Error);
  EXPECT_THROW(SoundFormat(kSoundRate, 0), Error);
}

/// The seconds at which events start, where the neuron finds everything so familiar.
std::vector<double> startsHeard(ConstRow samples, size_t piece, float familiarity = 1) {
  Listener listener({kSoundRate, 1});
  std::vector<double> starts;
  for (bool ended = false; !ended; samples = samples.subspan(std::min(piece, samples.size()))) {
    ended = samples.empty();
    ended ? listener.finish() : listener.add(samples.first(std::min(piece, samples.size())));
    while (listener.propose()) {
      if (const auto event = listener.judge("tone", 1, familiarity, 0.94F))
        starts.push_back(std::round(10 * event->start) / 10);
    }
  }
  return starts;
}

TEST(Listener, ReportsEachBurstOnceInPiecesOfAnySize) {
  const Wave room = roomWith(9, {0.5, 1.1, 4, 8.7});
  for (const size_t piece : {128, 5000, 1'000'000})
    EXPECT_THAT(startsHeard(room, piece), testing::ElementsAre(0.5, 1.1, 4, 8.7)) << piece;
  EXPECT_THAT(startsHeard(room, 5000, 0), testing::IsEmpty());
  EXPECT_THAT(startsHeard(roomWith(9, {}), 5000), testing::IsEmpty());
}

TEST(Listener, ReportsALastingSoundOnce) {
  EXPECT_THAT(startsHeard(roomWith(30, {1, 16}, 13), 5000), testing::ElementsAre(1, 16));
  EXPECT_THAT(startsHeard(toneOf(700, 13), 5000), testing::ElementsAre(0));
}

TEST(Halves, KeepTheirValues) {
  const std::array floats{1.0F, -2.5F, 0x1p-24F, 65504.0F, 0.0F};
  EXPECT_THAT(halvesOf({reinterpret_cast<const uint8_t*>(floats.data()), sizeof(floats)}),
              testing::ElementsAre(0, 0x3C, 0, 0xC1, 1, 0, 0xFF, 0x7B, 0, 0));
}

}  // namespace
}  // namespace atlas
