#pragma once

#include <map>
#include <string>
#include <string_view>

#include "atlas/format/envelope.hpp"
#include "atlas/math/matrix.hpp"

namespace atlas {

class ShortRows;

/// Throws unless a file of `size` bytes may start like this. Its first 25 bytes are enough.
void checkHeader(std::span<const uint8_t> start, uint64_t size);

/// Whether the file says that it holds this kind of model. Its first 25 bytes are enough.
bool holds(std::span<const uint8_t> start, std::string_view kind);

/// Reads an .atlas file of any version. Every call checks what it reads, and throws before it
/// allocates more than the file could fill.
class Reader {
 public:
  /// Checks the header and the checksum.
  Reader(ByteSource file, std::string_view kind);

  uint32_t version() const { return version_; }
  Encoding encoding() const { return encoding_; }

  bool has(const std::string& section) const { return sections_.contains(folder_ + section); }
  /// Goes to a section, which must then be read to its end. Version 1 has the same parts without
  /// names, one after the other, so there this reads on and the order of the calls matters.
  Reader& section(const std::string& name);
  /// While `read` runs, the names of sections begin with `folder`.
  void within(const std::string& folder, const std::function<void()>& read);
  /// For an earlier version's section: drops its first bytes, or all of it.
  void skip(const std::string& name, uint64_t bytes = UINT64_MAX);
  /// Call after the last section. Throws if one that a reader must know was not read.
  void finish() const;

  uint8_t u8(uint8_t most = UINT8_MAX) { return static_cast<uint8_t>(integer(1, most)); }
  uint32_t u32(size_t most = UINT32_MAX) { return static_cast<uint32_t>(integer(4, most)); }
  uint64_t u64() { return integer(8, UINT64_MAX); }
  /// A count of examples or steps.
  uint64_t counter() { return integer(8, kLargestCount); }
  /// A sum of the weights of examples. Version 1 had no weights, and a whole count.
  double weightSum();
  /// How many items follow, each of a byte or more.
  size_t count(size_t most = UINT32_MAX);
  float f32();
  double f64();
  std::string text();
  Matrix matrix(size_t rows, size_t cols) {
    return matrix(rows, cols, encoding_, envelope::kLargestInMatrix);
  }
  Matrix exactMatrix(size_t rows, size_t cols) {
    return matrix(rows, cols, Encoding::exact, envelope::kLargestInExactMatrix);
  }
  /// Appends it to `rows`.
  void shortRow(ShortRows& rows);
  /// Throws unless that many bytes are left.
  void expect(uint64_t bytes) const { require(bytes <= end_ - at_); }

  /// Throws unless `sound`: the checksum was right, yet the contents are impossible.
  static void require(bool sound);

 private:
  struct Section {
    uint64_t start;
    uint64_t end;
    bool mustBeRead;
  };

  void verifyChecksum();
  void findSections();
  /// The file from `at_` on, as far as one piece reaches.
  std::span<const uint8_t> piece();
  void bytes(void* first, size_t count);
  uint64_t integer(size_t size, uint64_t most);
  Matrix matrix(size_t rows, size_t cols, Encoding encoding, float largest);

  ByteSource file_;
  uint32_t version_ = 0;
  Encoding encoding_ = Encoding::exact;
  std::map<std::string, Section> sections_;
  std::string folder_;
  uint64_t at_ = 0;
  uint64_t end_;
  Bytes piece_;
  uint64_t pieceStart_ = 0;
};

}  // namespace atlas
