#include "atlas/format/reader.hpp"

#include <algorithm>
#include <cmath>
#include <cstring>

#include "atlas/error.hpp"
#include "atlas/math/kernels.hpp"
#include "atlas/math/short_rows.hpp"

namespace atlas {
namespace {

constexpr size_t kLengthAt = 8;

bool startsWith(std::span<const uint8_t> bytes, std::string_view text) {
  return bytes.size() >= text.size() && std::memcmp(bytes.data(), text.data(), text.size()) == 0;
}

}  // namespace

void checkHeader(std::span<const uint8_t> start, uint64_t size) {
  using envelope::kMagic;
  if (start.empty()) fail("the file is empty");
  if (!startsWith(start, kMagic.substr(0, start.size()))) fail("not an .atlas file");
  if (start.size() < envelope::kHeaderSize + envelope::kChecksumSize) {
    fail("the file is cut short, within its header");
  }
  uint32_t version = 0;
  std::memcpy(&version, &start[kMagic.size()], sizeof version);
  if (version > kFormatVersion) {
    fail("the file has format version ", version, ", newer than this release reads (",
         kFormatVersion, "): update Atlas Neuron");
  }
  uint64_t length = 0;
  std::memcpy(&length, &start[kLengthAt], sizeof length);
  if (length > size) fail("the file is cut short: ", size, " of ", length, " bytes");
  if (length < size) fail("the file is damaged: it is longer than its header says");
}

bool holds(std::span<const uint8_t> start, std::string_view kind) {
  return start.size() > envelope::kKindAt && startsWith(start, envelope::kMagic) &&
         startsWith(start.subspan(envelope::kKindAt), kind);
}

Reader::Reader(ByteSource file, std::string_view kind) : file_(std::move(file)), end_(file_.size) {
  checkHeader(piece(), file_.size);
  const bool rightKind = holds(piece(), kind);
  verifyChecksum();
  at_ = envelope::kMagic.size();
  end_ = file_.size - envelope::kChecksumSize;
  version_ = u32();
  require(version_ > 0);
  if (!rightKind) fail("the file holds another kind of model");
  at_ = envelope::kKindAt + kind.size();
  encoding_ = encodingOf(u8());
  if (version_ > 1) findSections();
}

void Reader::verifyChecksum() {
  const uint64_t covered = file_.size - envelope::kChecksumSize;
  uint32_t sum = 0;
  while (at_ < covered) {
    const std::span<const uint8_t> next = piece();
    const auto count = static_cast<size_t>(std::min<uint64_t>(next.size(), covered - at_));
    sum = checksum(next.first(count), sum);
    at_ += count;
  }
  if (u32() != sum) fail("the file is damaged: its checksum does not match");
}

void Reader::findSections() {
  while (at_ < end_) {
    const std::string name = text();
    const bool required = u8(1) == 1;
    const uint64_t length = u64();
    expect(length);
    require(sections_.try_emplace(name, Section{at_, at_ + length, required}).second);
    at_ += length;
  }
}

Reader& Reader::section(const std::string& name) {
  if (version_ == 1) return *this;
  require(at_ == end_ && has(name));
  Section& found = sections_[folder_ + name];
  found.mustBeRead = false;
  at_ = found.start;
  end_ = found.end;
  return *this;
}

void Reader::within(const std::string& folder, const std::function<void()>& read) {
  folder_ += folder;
  read();
  folder_.resize(folder_.size() - folder.size());
}

void Reader::skip(const std::string& name, uint64_t bytes) {
  require(has(name));
  Section& found = sections_[folder_ + name];
  found = {found.start + std::min(bytes, found.end - found.start), found.end, false};
}

void Reader::finish() const {
  require(at_ == end_);
  if (std::ranges::any_of(sections_, [](const auto& each) { return each.second.mustBeRead; })) {
    fail("the file has a part that this release does not know: update Atlas Neuron");
  }
}

void Reader::require(bool sound) {
  if (!sound) fail("the file is damaged: its contents are inconsistent");
}

std::span<const uint8_t> Reader::piece() {
  if (at_ < pieceStart_ || at_ >= pieceStart_ + piece_.size()) {
    piece_.resize(static_cast<size_t>(std::min<uint64_t>(envelope::kPieceSize, file_.size - at_)));
    file_.read(pieceStart_ = at_, piece_);
  }
  return std::span(piece_).subspan(static_cast<size_t>(at_ - pieceStart_));
}

void Reader::bytes(void* first, size_t count) {
  expect(count);
  for (auto* to = static_cast<uint8_t*>(first); count > 0;) {
    const std::span<const uint8_t> next = piece();
    const size_t taken = std::min(count, next.size());
    to = std::copy_n(next.data(), taken, to);
    at_ += taken;
    count -= taken;
  }
}

uint64_t Reader::integer(size_t size, uint64_t most) {
  uint64_t value = 0;
  bytes(&value, size);
  require(value <= most);
  return value;
}

size_t Reader::count(size_t most) {
  const size_t items = u32(most);
  expect(items);
  return items;
}

float Reader::f32() {
  const auto value = std::bit_cast<float>(u32());
  require(std::isfinite(value));
  return value;
}

double Reader::f64() {
  const auto value = std::bit_cast<double>(u64());
  require(std::isfinite(value));
  return value;
}

double Reader::weightSum() {
  const double sum = version_ == 1 ? static_cast<double>(counter()) : f64();
  require(sum >= 0);
  return sum;
}

std::string Reader::text() {
  std::string letters(count(), '\0');
  bytes(letters.data(), letters.size());
  return letters;
}

void Reader::shortRow(ShortRows& rows) {
  if (encoding_ == Encoding::bits8) return rows.append(ConstRow(matrix(1, rows.width())[0]));
  std::vector<int16_t> row(rows.width());
  bytes(row.data(), std::span(row).size_bytes());
  // A longer row's products would overflow. Rounding lengthens one by less than this allows.
  constexpr uint64_t kLargestSquare = 1.01 * ShortRows::kOne * ShortRows::kOne;
  uint64_t square = 0;
  for (const int16_t number : row) square += static_cast<uint32_t>(number * number);
  require(square <= kLargestSquare);
  rows.append(ShortRow(row));
}

Matrix Reader::matrix(size_t rows, size_t cols, Encoding encoding, float largest) {
  const size_t size = envelope::bytesPerNumber(encoding);
  require(cols == 0 || rows <= (end_ - at_) / size / cols);
  Matrix values = Matrix::uninitialized(rows, cols);
  Bytes levels(encoding == Encoding::exact || rows == 0 ? 0 : cols * size);
  for (size_t i = 0; i < rows && cols > 0; ++i) {
    const Row row = values[i];
    if (encoding == Encoding::exact) {
      bytes(row.data(), row.size_bytes());
    } else {
      const float step = f32();
      bytes(levels.data(), levels.size());
      for (size_t j = 0; j < cols; ++j) {
        const auto high = static_cast<float>(static_cast<int8_t>(levels[(j + 1) * size - 1]));
        row[j] = step * (size == 1 ? high : 256 * high + static_cast<float>(levels[j * size]));
      }
    }
    require(allWithin(row, largest));
  }
  return values;
}

}  // namespace atlas
