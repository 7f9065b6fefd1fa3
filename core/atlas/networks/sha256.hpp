#pragma once

#include <array>
#include <cstdint>
#include <filesystem>
#include <span>
#include <string>

namespace atlas {

/// FIPS 180-4. It is here so that the Python package needs no TLS library to build.
class Sha256 {
 public:
  Sha256();

  void add(std::span<const uint8_t> bytes);
  /// In hexadecimal. Nothing can be added after it.
  std::string finish();

  static std::string ofFile(const std::filesystem::path& file);

 private:
  void compress();

  std::array<uint32_t, 8> state_{};
  std::array<uint8_t, 64> block_{};
  uint64_t count_ = 0;
};

}  // namespace atlas
