// What the stopwatch teaches a neuron and then asks it.
#pragma once

#include <fstream>

#include "atlas/math/random.hpp"
#include "atlas/neuron/options.hpp"
#include "atlas/readers/idx.hpp"

struct Examples {
  atlas::Matrix rows;
  std::vector<std::string> labels;
};

struct Workload {
  atlas::Settings settings;
  size_t lessons;
  size_t questions;
  /// Fills in a row, and returns its label. The questions come after the lessons.
  std::function<std::string(size_t place, atlas::Row row)> write;

  Examples range(size_t first, size_t count) const {
    Examples some{atlas::Matrix(count, settings.inputSize), {}};
    for (size_t i = 0; i < count; ++i) some.labels.push_back(write(first + i, some.rows[i]));
    return some;
  }
};

/// Columns in another order for each of that many variants.
inline std::vector<atlas::Rows> shufflesOf(size_t width, size_t count) {
  std::vector<atlas::Rows> all;
  while (all.size() < count) all.push_back(atlas::Random(0, all.size()).permutation(width));
  return all;
}

/// Permuted MNIST, one world after another. The questions mix all worlds.
inline Workload digits(const std::string& folder, const std::string& preset, size_t worlds) {
  // Enough to fill the landmarks of both presets.
  constexpr size_t kImagesInWorld = 8192;
  constexpr size_t kQuestions = 10'000;
  const size_t lessons = worlds * kImagesInWorld;
  const auto data =
      std::make_shared<const atlas::Dataset>(atlas::readIdx(folder + "/train-images-idx3-ubyte"));
  const auto write = [=, shuffles = shufflesOf(data->inputSize(), worlds)](size_t place,
                                                                           atlas::Row row) {
    const bool asked = place >= lessons;
    const size_t image = asked ? kImagesInWorld + place - lessons : place % kImagesInWorld;
    const atlas::Rows& shuffle = shuffles[asked ? place % worlds : place / kImagesInWorld];
    const atlas::Matrix pixels = data->images({&image, 1});
    for (size_t k = 0; k < row.size(); ++k) row[k] = pixels[0][shuffle[k]];
    return data->labelTexts({&image, 1})[0];
  };
  return {atlas::Settings::preset(preset, data->inputSize()), lessons, kQuestions, write};
}

/// CLINC150 as ../clinc.py writes it, shuffled. For more classes than it has, each hundred is its
/// first hundred with the columns in another order.
inline Workload intents(const std::string& folder, size_t classes) {
  constexpr size_t kWidth = 384;
  constexpr size_t kIntents = 150;
  constexpr size_t kMostQuestions = 4500;
  using Record = std::array<float, 1 + kWidth>;
  const size_t used = classes <= kIntents ? classes : 100;
  const auto records = std::make_shared<std::vector<Record>>();
  std::vector<std::pair<size_t, size_t>> order;  // A record and its variant.
  size_t lessons = 0;
  for (const char* split : {"/train.f32", "/test.f32"}) {
    lessons = order.size();
    const size_t first = records->size();
    std::ifstream file(folder + split, std::ios::binary);
    for (Record one; file.read(reinterpret_cast<char*>(one.data()), sizeof one);) {
      if (one[0] < static_cast<float>(used)) records->push_back(one);
    }
    const size_t count = records->size() - first;
    for (const size_t i : atlas::Random(0).permutation(count * (classes / used)))
      order.emplace_back(first + i % count, i / count);
  }
  const auto write = [=, shuffles = shufflesOf(kWidth, classes / used)](size_t place,
                                                                        atlas::Row row) {
    const auto [index, variant] = order[place];
    const Record& record = (*records)[index];
    for (size_t k = 0; k < kWidth; ++k) row[k] = record[1 + shuffles[variant][k]];
    return std::to_string(variant * used + static_cast<size_t>(record[0]));
  };
  return {atlas::settingsFrom({.inputSize = kWidth, .input = "embeddings"}), lessons,
          std::min(order.size() - lessons, kMostQuestions), write};
}
