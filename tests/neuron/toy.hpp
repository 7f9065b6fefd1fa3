// Small made-up worlds, and the checks that the neuron's tests share.
#pragma once

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <algorithm>
#include <string>
#include <vector>

#include "atlas/format/writer.hpp"
#include "atlas/math/kernels.hpp"
#include "atlas/math/random.hpp"
#include "atlas/memory/chart_entry.hpp"
#include "atlas/neuron/factory.hpp"
#include "atlas/neuron/neuron.hpp"
#include "atlas/neuron/options.hpp"

#define EXPECT_REFUSED(call, cause) \
  EXPECT_THAT([&] { call; }, testing::ThrowsMessage<atlas::Error>(testing::HasSubstr(cause)))

namespace atlas::toy {

constexpr size_t kSize = 144;
constexpr size_t kClasses = 4;

struct Examples {
  Matrix images;
  std::vector<std::string> labels;

  size_t size() const { return labels.size(); }
  Examples part(size_t first, size_t count) const {
    const auto own = std::span(labels).subspan(first, count);
    return {Matrix(images.view().rowRange(first, count)), {own.begin(), own.end()}};
  }
  Examples only(const std::vector<std::string>& wanted) const {
    const Rows rows =
        rowsWhere(size(), [&](size_t row) { return std::ranges::count(wanted, labels[row]) > 0; });
    return {Matrix::gather(images, rows), pick(labels, rows)};
  }
  Examples operator+(const Examples& later) const {
    Examples both = *this;
    both.images.append(later.images);
    both.labels.insert(both.labels.end(), later.labels.begin(), later.labels.end());
    return both;
  }
};

/// Each class is a pattern with three ways to vary. Worlds are the same classes with their pixels
/// shuffled. The labels are the numbers from `firstLabel` on.
class World {
 public:
  explicit World(uint64_t number, size_t firstLabel = 0, float noise = 0.05F)
      : random_(number, 1), firstLabel_(firstLabel), noise_(noise) {
    const std::vector<size_t> order = Random(number, 2).permutation(kSize);
    Random source(firstLabel, 3);
    for (size_t row = 0; row < patterns_.rows(); ++row) {
      for (const size_t pixel : order) patterns_[row][pixel] = source.below(4) == 0 ? 1 : 0;
    }
  }

  Examples draw(size_t count) {
    Examples drawn{Matrix(count, kSize), {}};
    for (size_t row = 0; row < count; ++row) {
      const size_t label = random_.below(kClasses);
      for (size_t i = 0; i < kWays; ++i) {
        const auto share = static_cast<float>(i == 0 ? 0.6 : random_.uniform(0, 0.3));
        addScaled(drawn.images[row], share, patterns_[label * kWays + i]);
      }
      addScaled(drawn.images[row], noise_, specks().subspan(random_.below(kSpecks - kSize), kSize));
      drawn.labels.push_back(std::to_string(firstLabel_ + label));
    }
    return drawn;
  }

 private:
  static constexpr size_t kWays = 4;
  static constexpr size_t kSpecks = 1U << 16U;

  /// Drawn once, since unoptimised code is slow at it.
  static ConstRow specks() {
    static const std::vector<float> kAll = [] {
      std::vector<float> all(kSpecks);
      std::ranges::generate(all, [random = Random(4)]() mutable { return random.gaussian(); });
      return all;
    }();
    return kAll;
  }

  Random random_;
  size_t firstLabel_;
  float noise_;
  Matrix patterns_{kClasses * kWays, kSize};
};

inline Settings small(std::string_view preset) {
  Settings settings = Settings::preset(preset, kSize);
  settings.landmarks = 16;
  settings.directions = 6;
  return settings;
}

/// Returns the steps' events.
inline std::vector<Event> teach(Neuron& neuron, const Examples& examples, size_t batch = 64) {
  std::vector<Event> events;
  for (size_t first = 0; first < examples.size(); first += batch) {
    const Examples part = examples.part(first, std::min(batch, examples.size() - first));
    events.push_back(neuron.learn(part.images, part.labels).event);
  }
  return events;
}

inline Neuron taught(const Settings& settings, const Examples& examples, size_t batch = 64) {
  Neuron neuron(settings);
  teach(neuron, examples, batch);
  return neuron;
}

inline double accuracy(const Neuron& neuron, const Examples& examples) {
  return static_cast<double>(neuron.countCorrect(examples.images, examples.labels)) /
         static_cast<double>(examples.size());
}

inline uint64_t examplesOn(const Neuron& neuron, size_t page) {
  return neuron.summary().pages.at(page).learned;
}

inline uint64_t examplesIn(const Neuron& neuron) {
  uint64_t sum = neuron.waiting();
  for (size_t page = 0; page < neuron.pages(); ++page) sum += examplesOn(neuron, page);
  return sum;
}

inline Bytes bytesOf(const auto& part) {
  return Writer::file("PART", Encoding::exact, [&](Writer& out) { part.write(out); });
}

/// All that the page has learned.
inline Bytes bytesOfPage(const Neuron& neuron, size_t page) {
  const PageSummary summary = neuron.summary().pages.at(page);
  return Writer::file("PART", Encoding::exact, [&](Writer& out) {
    for (const ClassSummary& each : summary.classes) {
      if (each.learned == 0) continue;
      out.text(each.label);
      out.u64(each.learned);
      neuron.entry(page, each.label).write(out);
    }
  });
}

inline const ChartEntry& chartEntry(const Neuron& neuron, size_t page, const std::string& label) {
  return dynamic_cast<const ChartEntry&>(neuron.entry(page, label));
}

/// The least budget that holds that many full entries.
inline uint64_t budgetFor(const Settings& settings, size_t entries) {
  const auto [fixed, perEntry] = floatsNeeded(settings, *modelFor(settings));
  return fixed + entries * perEntry;
}

/// A suite that runs for both presets.
class EachPreset : public testing::TestWithParam<const char*> {
 protected:
  static Settings settings() { return small(GetParam()); }
};

}  // namespace atlas::toy

#define FOR_EACH_PRESET(Suite)                                        \
  struct Suite : EachPreset {};                                       \
  INSTANTIATE_TEST_SUITE_P(, Suite, testing::Values("paper", "plus"), \
                           [](const auto& each) { return std::string(each.param); })
