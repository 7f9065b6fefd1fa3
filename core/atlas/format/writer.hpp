#pragma once

#include <string>
#include <string_view>

#include "atlas/format/envelope.hpp"
#include "atlas/math/matrix.hpp"

namespace atlas {

/// Writes the numbers of an .atlas file. It throws on any that `Reader` would refuse.
class Writer {
 public:
  /// Writes some part. It is called more than once, since a length comes before what it counts.
  using Contents = std::function<void(Writer&)>;

  /// A whole file. `kind` is four letters that say what it holds.
  static void file(std::string_view kind, Encoding encoding, const Contents& sections,
                   const ByteSink& sink);
  static Bytes file(std::string_view kind, Encoding encoding, const Contents& sections);
  static uint64_t fileSize(Encoding encoding, const Contents& sections);

  /// A release that does not know the name refuses the file.
  void section(std::string_view name, const Contents& contents) { section(name, true, contents); }
  /// A release that does not know the name opens the file without it.
  void optionalSection(std::string_view name, const Contents& contents) {
    section(name, false, contents);
  }

  /// The names of the sections in it begin with `folder`.
  void within(const std::string& folder, const Contents& sections);

  void u8(uint64_t value) { integer(value, 1); }
  void u32(uint64_t value) { integer(value, 4); }
  void u64(uint64_t value) { integer(value, 8); }
  void f32(float value);
  void f64(double value);
  void text(std::string_view value);
  /// The numbers alone, in the file's encoding: the reader must know the shape.
  void matrix(ConstView values) { matrix(values, encoding_, envelope::kLargestInMatrix); }
  /// For numbers that no encoding may round.
  void exactMatrix(ConstView values) {
    matrix(values, Encoding::exact, envelope::kLargestInExactMatrix);
  }
  /// The numbers of one of some `ShortRows`, without the filling. Only 8 bits round them further.
  void shortRow(std::span<const int16_t> row);

 private:
  /// Without a sink it only counts.
  Writer(Encoding encoding, const ByteSink* sink) : encoding_(encoding), sink_(sink) {}

  static uint64_t sizeOf(Encoding encoding, const Contents& contents);
  void section(std::string_view name, bool required, const Contents& contents);
  void integer(uint64_t value, size_t size) { bytes(&value, size); }
  void matrix(ConstView values, Encoding encoding, float largest);
  void compactRow(ConstRow row, Encoding encoding);
  void bytes(const void* first, size_t count);
  void sendPiece();

  Encoding encoding_;
  const ByteSink* sink_;
  std::string folder_;
  Bytes piece_;
  uint64_t size_ = 0;
  uint32_t checksum_ = 0;
};

}  // namespace atlas
