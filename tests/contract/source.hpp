// Made-up examples for any kind of input.
//
// A point is the centre of one of 16 clusters plus standard normal noise. It is the row itself, or
// says how much of each of some random patterns a picture shows. So the same distance between
// clusters is about as hard for every kind.
#pragma once

#include <algorithm>
#include <bit>
#include <cmath>
#include <map>
#include <string>
#include <string_view>
#include <vector>

#include "atlas/input/table.hpp"
#include "atlas/math/kernels.hpp"
#include "atlas/math/random.hpp"

namespace atlas::contract {

// Distances between clusters, in deviations of the noise.
constexpr float kFarApart = 12;
constexpr float kTouching = 4;
constexpr float kOverlapping = 2;
constexpr float kAlmostAlike = 0.5F;

/// What the suite knows of a kind. The defaults serve any kind that is not listed below.
struct Traits {
  size_t width = 64;
  size_t dimensions = 64;  ///< Of a point: a power of two, from 8.
  bool pictures = false;
  size_t prototypes = 0;
  float emptyCell = 0;
  /// The share of corrections that must take. Law 1 asks less of a model that keeps a summary.
  double corrections = 0.9;
};

inline Traits traitsOf(std::string_view kind) {
  if (kind == "pixels" || kind == "drawings") return {.dimensions = 8, .pictures = true};
  if (kind == "photographs") {
    return {.width = size_t{8} * 8 * 3, .dimensions = 8, .pictures = true, .prototypes = 8};
  }
  // Wider than a chart has directions, as real embeddings are.
  if (kind == "embeddings") return {.width = 128, .dimensions = 128, .corrections = 1};
  if (kind == "table") return {.width = 8, .dimensions = 8, .emptyCell = kGap, .corrections = 1};
  return {};
}

struct Examples {
  Matrix rows;
  std::vector<std::string> labels;

  size_t size() const { return labels.size(); }
  Examples at(const std::vector<size_t>& places) const {
    Examples chosen{Matrix::gather(rows, places), {}};
    for (const size_t place : places) chosen.labels.push_back(labels[place]);
    return chosen;
  }
  Examples part(size_t first, size_t count) const {
    std::vector<size_t> places;
    for (size_t i = first; i < std::min(first + count, size()); ++i) places.push_back(i);
    return at(places);
  }
  Examples labelled(const std::string& label) const { return {rows, std::vector(size(), label)}; }
  Examples operator+(const Examples& later) const {
    Examples both = *this;
    both.rows.append(later.rows);
    both.labels.insert(both.labels.end(), later.labels.begin(), later.labels.end());
    return both;
  }
};

inline std::string labelOf(size_t number) { return "class " + std::to_string(number); }

/// Classes with consecutive labels, each on a cluster of its own.
struct World {
  size_t classes = 0;
  float distance = kFarApart;
  size_t firstLabel = 0;
  size_t firstCluster = firstLabel;
};

class Source {
 public:
  Source(const Traits& traits, uint64_t seed)
      : traits_(traits),
        seed_(seed),
        random_(seed),
        background_(traits.width),
        patterns_(traits.dimensions, traits.width) {
    // The background keeps every cluster far from a row of zeros.
    for (float& value : background_)
      value = traits.pictures ? 0.5F + 0.15F * random_.gaussian() : 1.5F * random_.gaussian();
    for (size_t i = 0; i < patterns_.rows(); ++i) {
      for (float& value : patterns_[i]) value = 0.025F * random_.gaussian();
    }
  }

  Random& random() { return random_; }

  /// Equally many of each class, in random order.
  Examples draw(const World& world, size_t count) {
    Random own = randomFor(world, count);
    Examples drawn{Matrix(count, traits_.width), {}};
    for (const size_t turn : own.permutation(count)) {
      const size_t place = turn % world.classes;
      render(pointNear(world.firstCluster + place, world.distance, own), drawn.rows[drawn.size()],
             own);
      drawn.labels.push_back(labelOf(world.firstLabel + place));
    }
    return drawn;
  }

  Examples emptyRows(size_t count, const std::string& label) const {
    Examples empty{Matrix(count, traits_.width), std::vector(count, label)};
    fill(empty.rows, traits_.emptyCell);
    return empty;
  }

 private:
  /// Compilers evaluate arguments in different orders, so unlike draws must not share a sequence.
  Random randomFor(const World& world, size_t count) {
    uint64_t key = seed_;
    for (const size_t part :
         {world.classes, world.firstCluster, count, static_cast<size_t>(10 * world.distance)})
      key = Random(key, part).next();
    return Random(key, draws_[key]++);
  }

  /// The centres are eight rows of a Hadamard matrix, which are orthogonal, and their opposites.
  std::vector<float> pointNear(size_t cluster, float distance, Random& own) const {
    const float step = distance / std::sqrt(2 * static_cast<float>(traits_.dimensions));
    std::vector<float> point(traits_.dimensions);
    for (size_t i = 0; i < traits_.dimensions; ++i) {
      const bool negative = std::popcount(cluster & (i % 8 + 8)) % 2 == 1;
      point[i] = (negative ? -step : step) + own.gaussian();
    }
    return point;
  }

  void render(const std::vector<float>& point, Row row, Random& own) const {
    std::ranges::copy(background_, row.begin());
    if (!traits_.pictures) return addScaled(row, 1, point);
    for (size_t i = 0; i < point.size(); ++i) addScaled(row, point[i], patterns_[i]);
    for (float& pixel : row)
      pixel = std::clamp(pixel + static_cast<float>(own.uniform(-0.02, 0.02)), 0.0F, 1.0F);
  }

  Traits traits_;
  uint64_t seed_;
  Random random_;
  /// How often each kind of draw has been made.
  std::map<uint64_t, uint64_t> draws_;
  std::vector<float> background_;
  Matrix patterns_;
};

}  // namespace atlas::contract
