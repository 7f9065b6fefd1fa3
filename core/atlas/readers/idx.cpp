#include "atlas/readers/idx.hpp"

#include <array>

#include "atlas/files/files.hpp"
#include "atlas/readers/array.hpp"
#include "atlas/readers/label_file.hpp"

namespace atlas {
namespace {

constexpr uint64_t kMostDatasetBytes = 16'000'000'000;

struct Idx {
  std::vector<uint64_t> shape;
  std::vector<uint8_t> values;
};

Idx readWholeIdx(const std::filesystem::path& path) {
  return about(path, [&] {
    Input input(path);
    if (!isArray(input.peek(16))) fail("is not an IDX file");
    ArrayFile file(std::move(input));
    const ArrayHeader& header = file.header();
    if (header.type != ArrayHeader::Type::natural || header.itemSize != 1) {
      fail("its numbers are not unsigned bytes");
    }
    if (header.rows() * file.cols() > kMostDatasetBytes) fail("its header claims more than 16 GB");
    Idx idx{header.shape, {}};
    for (std::string_view row = file.nextRow(); !row.empty(); row = file.nextRow()) {
      idx.values.insert(idx.values.end(), row.begin(), row.end());
    }
    return idx;
  });
}

}  // namespace

ArrayHeader readIdxHeader(Input& input) {
  using enum ArrayHeader::Type;
  const std::string magic(input.take(4));
  if (magic.size() < 4 || magic[0] != 0 || magic[1] != 0 || magic[3] < 1 || magic[3] > 4) {
    fail("is not an IDX file");
  }
  const size_t code = std::string_view("\x08\x09\x0B\x0C\x0D\x0E").find(magic[2]);
  if (code == std::string_view::npos) fail("is not an IDX file: its type of number is unknown");
  constexpr std::array kTypes{natural, whole, whole, whole, real, real};
  constexpr std::array<size_t, 6> kSizes{1, 1, 2, 4, 4, 8};
  ArrayHeader header{kTypes[code], kSizes[code], true, false, true, {}};
  header.shape.resize(static_cast<uint8_t>(magic[3]));
  for (uint64_t& extent : header.shape) {
    const std::string_view word = input.take(4);
    if (word.size() < 4) fail("is cut short in its header");
    for (const char byte : word) extent = (extent << 8U) | static_cast<uint8_t>(byte);
  }
  return header;
}

Dataset readIdx(const std::filesystem::path& images, const std::filesystem::path& labels) {
  Idx pictures = readWholeIdx(images);
  if (pictures.shape.size() < 2) fail(images.string(), ": holds labels, expected images");
  const std::filesystem::path labelPath = labels.empty() ? labelsBeside(images) : labels;
  const Idx classes = readWholeIdx(labelPath);
  if (classes.shape.size() != 1) fail(labelPath.string(), ": holds images, expected labels");
  const size_t count = pictures.shape[0];
  if (classes.shape[0] != count) {
    fail(labelPath.string(), ": has ", classes.shape[0], " labels for ", count, " images");
  }
  const size_t height = pictures.shape.size() > 2 ? pictures.shape[1] : 1;
  const size_t width = pictures.values.size() / count / height;
  return {
      height, width, std::move(pictures.values), {classes.values.begin(), classes.values.end()}};
}

}  // namespace atlas
