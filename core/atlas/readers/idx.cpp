#include "atlas/readers/idx.hpp"

#include <zlib.h>

#include <algorithm>
#include <array>
#include <cerrno>
#include <memory>
#include <system_error>

#include "atlas/error.hpp"

namespace atlas {
namespace {

namespace fs = std::filesystem;

constexpr uint64_t kMostBytes = uint64_t{1} << 34U;

struct Idx {
  std::vector<size_t> shape;
  std::vector<uint8_t> values;
};

class IdxFile {
 public:
  explicit IdxFile(const fs::path& path)
      : name_(path.string()), file_(gzopen(name_.c_str(), "rb"), gzclose) {
    if (!file_) fail(name_, ": ", std::generic_category().message(errno));
    if (fs::is_directory(path)) fail(name_, ": is a folder, expected an IDX file");
  }

  Idx read() {
    Idx idx{readShape(), {}};
    uint64_t total = 1;
    for (const size_t extent : idx.shape) {
      if (extent == 0) fail(name_, ": holds no data");
      if (extent > kMostBytes / total) fail(name_, ": its header claims more than 16 GB");
      total *= extent;
    }
    // In pieces, so that a header which lies allocates no more than the file holds.
    while (idx.values.size() < total) {
      const size_t done = idx.values.size();
      idx.values.resize(done + std::min<uint64_t>(total - done, 1U << 22U));
      if (!fill(std::span(idx.values).subspan(done))) {
        fail(name_, ": is cut short: its header promises ", idx.shape[0], " rows");
      }
    }
    std::array<uint8_t, 1> extra{};
    if (fill(extra)) fail(name_, ": is longer than its header says");
    return idx;
  }

 private:
  bool fill(std::span<uint8_t> bytes) {
    const int count = gzread(file_.get(), bytes.data(), static_cast<unsigned>(bytes.size()));
    if (count < 0) fail(name_, ": its gzip data is damaged");
    return static_cast<size_t>(count) == bytes.size();
  }

  std::vector<size_t> readShape() {
    std::array<uint8_t, 4> word{};
    if (!fill(word) || word[0] != 0 || word[1] != 0 || word[3] == 0 || word[3] > 4) {
      fail(name_, ": is not an IDX file");
    }
    if (word[2] != 0x08) fail(name_, ": its IDX numbers are not unsigned bytes");
    std::vector<size_t> shape(word[3]);
    for (size_t& extent : shape) {
      if (!fill(word)) fail(name_, ": is cut short in its header");
      for (const uint8_t byte : word) extent = (extent << 8U) | byte;
    }
    return shape;
  }

  std::string name_;
  std::unique_ptr<gzFile_s, int (*)(gzFile)> file_;
};

fs::path labelsBeside(const fs::path& images) {
  std::string name = (images.extension() == ".gz" ? images.stem() : images.filename()).string();
  if (const size_t at = name.rfind("images"); at != std::string::npos) {
    name.replace(at, 6, "labels");
    if (const size_t rank = name.find("idx3", at); rank != std::string::npos) name[rank + 3] = '1';
    for (const std::string& candidate : {name, name + ".gz"}) {
      if (fs::exists(images.parent_path() / candidate)) return images.parent_path() / candidate;
    }
  }
  fail(images.string(), ": found no label file beside it; name one with --labels");
}

}  // namespace

Dataset readIdx(const fs::path& images, const fs::path& labels) {
  Idx pictures = IdxFile(images).read();
  if (pictures.shape.size() < 2) fail(images.string(), ": holds labels, expected images");
  const fs::path labelPath = labels.empty() ? labelsBeside(images) : labels;
  const Idx classes = IdxFile(labelPath).read();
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
