#include "atlas/math/random.hpp"

#include <cmath>
#include <numbers>
#include <numeric>

namespace atlas {
namespace {

uint64_t mix(uint64_t bits) {
  bits = (bits ^ (bits >> 30U)) * 0xBF58476D1CE4E5B9U;
  bits = (bits ^ (bits >> 27U)) * 0x94D049BB133111EBU;
  return bits ^ (bits >> 31U);
}

}  // namespace

Random::Random(uint64_t seed, uint64_t stream) : state_(mix(mix(seed) + stream)) {}

uint64_t Random::next() { return mix(state_ += 0x9E3779B97F4A7C15U); }

double Random::uniform() { return static_cast<double>(next() >> 11U) * 0x1p-53; }

float Random::gaussian() {
  // In double, so that a last-bit difference between maths libraries is rounded away.
  const double radius = std::sqrt(-2 * std::log(1 - uniform()));
  return static_cast<float>(radius * std::cos(2 * std::numbers::pi * uniform()));
}

std::vector<size_t> Random::permutation(size_t size) {
  std::vector<size_t> order(size);
  std::iota(order.begin(), order.end(), 0);
  shuffle(std::span(order));
  return order;
}

}  // namespace atlas
