#include "atlas/networks/sha256.hpp"

#include <algorithm>
#include <bit>
#include <cmath>

#include "atlas/files/files.hpp"

namespace atlas {
namespace {

/// The standard's constants: the first 32 bits after the point, of roots of the first primes.
template <size_t Count>
std::array<uint32_t, Count> fractionsOfRoots(double power) {
  std::array<uint32_t, Count> fractions{};
  size_t found = 0;
  for (int number = 2; found < Count; ++number) {
    int divisor = 2;
    while (number % divisor != 0) ++divisor;
    if (divisor < number) continue;
    const double root = std::pow(number, power);
    fractions[found++] = static_cast<uint32_t>(std::ldexp(root - std::floor(root), 32));
  }
  return fractions;
}

}  // namespace

Sha256::Sha256() : state_(fractionsOfRoots<8>(0.5)) {}

void Sha256::compress() {
  using std::rotr;
  static const std::array kRounds = fractionsOfRoots<64>(1.0 / 3);
  std::array<uint32_t, 64> w{};
  for (size_t i = 0; i < block_.size(); ++i) w[i / 4] = w[i / 4] << 8U | block_[i];
  for (size_t i = 16; i < w.size(); ++i) {
    w[i] = w[i - 16] + (rotr(w[i - 15], 7) ^ rotr(w[i - 15], 18) ^ w[i - 15] >> 3U) + w[i - 7] +
           (rotr(w[i - 2], 17) ^ rotr(w[i - 2], 19) ^ w[i - 2] >> 10U);
  }
  std::array<uint32_t, 8> next = state_;
  for (size_t i = 0; i < w.size(); ++i) {
    const auto [a, b, c, d, e, f, g, h] = next;
    const uint32_t first =
        h + (rotr(e, 6) ^ rotr(e, 11) ^ rotr(e, 25)) + ((e & f) ^ (~e & g)) + kRounds[i] + w[i];
    const uint32_t second =
        (rotr(a, 2) ^ rotr(a, 13) ^ rotr(a, 22)) + ((a & b) ^ (a & c) ^ (b & c));
    next = {first + second, a, b, c, d + first, e, f, g};
  }
  for (size_t i = 0; i < state_.size(); ++i) state_[i] += next[i];
}

void Sha256::add(std::span<const uint8_t> bytes) {
  while (!bytes.empty()) {
    const size_t filled = count_ % block_.size();
    const size_t count = std::min(bytes.size(), block_.size() - filled);
    std::copy_n(bytes.begin(), count, &block_[filled]);
    bytes = bytes.subspan(count);
    count_ += count;
    if (count_ % block_.size() == 0) compress();
  }
}

std::string Sha256::finish() {
  Bytes tail{0x80};
  while ((count_ + tail.size()) % block_.size() != 56) tail.push_back(0);
  for (unsigned shift = 64; shift > 0;)
    tail.push_back(static_cast<uint8_t>(8 * count_ >> (shift -= 8)));
  add(tail);
  std::string digits;
  for (const uint32_t word : state_) {
    for (unsigned shift = 32; shift > 0;) digits += "0123456789abcdef"[word >> (shift -= 4) & 15U];
  }
  return digits;
}

std::string Sha256::ofFile(const std::filesystem::path& file) {
  constexpr uint64_t kMostMegabytes = 4000;
  const ByteSource source = openBytes(file, kMostMegabytes);
  Sha256 hash;
  Bytes piece(1U << 20U);
  for (uint64_t at = 0; at < source.size; at += piece.size()) {
    piece.resize(std::min<uint64_t>(piece.size(), source.size - at));
    source.read(at, piece);
    hash.add(piece);
  }
  return hash.finish();
}

}  // namespace atlas
