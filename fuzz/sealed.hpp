#pragma once

#include <cstring>

#include "atlas/format/bytes.hpp"

namespace atlas::fuzz {

/// With the right length and checksum, or no changed byte would get past them.
inline Bytes sealed(Bytes file) {
  constexpr size_t kLengthAt = 8;
  const uint64_t length = file.size();
  std::memcpy(&file[kLengthAt], &length, sizeof length);
  const uint32_t sum = checksum(std::span(file).first(file.size() - sizeof sum));
  std::memcpy(&file[file.size() - sizeof sum], &sum, sizeof sum);
  return file;
}

}  // namespace atlas::fuzz
