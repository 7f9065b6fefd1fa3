#include "atlas/readers/cifar.hpp"

#include <numeric>

#include "atlas/files/files.hpp"
#include "atlas/math/random.hpp"

namespace atlas {
namespace {

constexpr size_t kPlane = kCifarSide * kCifarSide;
constexpr uint64_t kMostCifarMegabytes = 1000;

/// CIFAR-100 has a coarse label before the fine one.
size_t recordSize(size_t classes) { return 3 * kPlane + (classes == 10 ? 1 : 2); }

Dataset readRecords(const std::filesystem::path& file, size_t classes) {
  const uint64_t size = fileSize(file, kMostCifarMegabytes);
  const auto fits = [&](size_t count) { return size > 0 && size % recordSize(count) == 0; };
  if (!fits(10) && !fits(100)) {
    fail("not a CIFAR batch, or cut short: ", size, " bytes are no whole number of images");
  }
  if (classes == 0) classes = fits(10) ? 10 : 100;
  if (!fits(classes)) fail("is a batch of CIFAR-", 110 - classes, ", not of CIFAR-", classes);

  const std::vector<uint8_t> bytes = readBytes(file, size);
  Dataset data{kCifarSide, 3 * kCifarSide, {}, {}};
  data.pixels.reserve(bytes.size());
  for (size_t end = recordSize(classes); end <= bytes.size(); end += recordSize(classes)) {
    const size_t planes = end - 3 * kPlane;
    const size_t label = bytes[planes - 1];
    if (label >= classes) {
      fail("image ", data.size() + 1, " has the label ", label, ", which CIFAR-", classes,
           " lacks");
    }
    data.labels.push_back(static_cast<int>(label));
    for (size_t i = 0; i < 3 * kPlane; ++i)
      data.pixels.push_back(bytes[planes + i % 3 * kPlane + i / 3]);
  }
  return data;
}

class CifarSource : public DataSource {
 public:
  CifarSource(Dataset data, const ReadOptions& options)
      : data_(std::move(data)), order_(data_.size()) {
    std::iota(order_.begin(), order_.end(), size_t{0});
    if (options.seed) Random(*options.seed, 1).shuffle(std::span(order_));
  }

  Kind kind() const override { return Kind::pictures; }
  size_t inputSize() const override { return data_.inputSize(); }
  double share() const override {
    return static_cast<double>(done_) / static_cast<double>(order_.size());
  }

  std::optional<Datum> next() override {
    if (done_ == order_.size()) return std::nullopt;
    const auto row = std::span(order_).subspan(done_++, 1);
    const Matrix image = data_.images(row);
    return Datum{{image[0].begin(), image[0].end()}, data_.labelTexts(row)[0], {}, row[0]};
  }

 private:
  Dataset data_;
  std::vector<size_t> order_;
  size_t done_ = 0;
};

}  // namespace

Dataset readCifar(const std::filesystem::path& file, size_t classes) {
  return about(file, [&] { return readRecords(file, classes); });
}

std::unique_ptr<DataSource> openCifar(const std::filesystem::path& file,
                                      const ReadOptions& options) {
  if (!options.labels.empty()) fail("is a CIFAR batch, which holds its own labels: no --labels");
  return std::make_unique<CifarSource>(readRecords(file, 0), options);
}

}  // namespace atlas
