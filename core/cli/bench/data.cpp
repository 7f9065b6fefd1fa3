#include "cli/bench/data.hpp"

#include <array>
#include <fstream>
#include <iomanip>

#include "atlas/baselines/options.hpp"
#include "atlas/error.hpp"
#include "atlas/readers/cifar.hpp"
#include "atlas/readers/idx.hpp"

namespace atlas::cli {
namespace {

namespace fs = std::filesystem;

constexpr auto kPublic = std::to_array<PublicData>({
    {"mnist", "https://github.com/cvdfoundation/mnist"},
    // The rate is chosen on validation data: the table continual/fashion-rates.
    {"fashion", "https://github.com/zalandoresearch/fashion-mnist", 0.1F},
    {"kmnist", "https://github.com/rois-codh/kmnist"},
    {"cifar10", "https://www.cs.toronto.edu/~kriz/cifar.html", 1, 10},
    {"cifar100", "https://www.cs.toronto.edu/~kriz/cifar.html", 1, 100},
});

fs::path locate(const fs::path& folder, const std::string& name) {
  for (const std::string& candidate : {name, name + ".gz"}) {
    if (fs::exists(folder / candidate)) return folder / candidate;
  }
  fail((folder / name).string(), ": not found, plain or with .gz");
}

SharedDataset readPart(const fs::path& folder, const std::string& part, size_t count) {
  const fs::path images = locate(folder, part + "-images-idx3-ubyte");
  const fs::path labels = locate(folder, part + "-labels-idx1-ubyte");
  auto data = std::make_shared<const Dataset>(readIdx(images, labels));
  if (data->size() != count || data->height != 28 || data->width != 28) {
    fail(images.string(), ": holds ", data->size(), " images of ", data->height, "×", data->width,
         ", expected ", count, " of 28×28");
  }
  return data;
}

SharedDataset readCifarPart(const fs::path& folder, size_t classes, bool training) {
  std::vector<std::string> names{training ? "train.bin" : "test.bin"};
  if (classes == 10) {
    if (!fs::exists(folder / "data_batch_1.bin") && fs::exists(folder / "train.bin")) {
      fail(folder.string(), ": holds CIFAR-100, not CIFAR-10");
    }
    names = {"test_batch.bin"};
    if (training)
      names = {"data_batch_1.bin", "data_batch_2.bin", "data_batch_3.bin", "data_batch_4.bin",
               "data_batch_5.bin"};
  }
  const auto all = std::make_shared<Dataset>(readCifar(folder / names.front(), classes));
  for (const std::string& name : std::span(names).subspan(1)) {
    const Dataset more = readCifar(folder / name, classes);
    all->pixels.insert(all->pixels.end(), more.pixels.begin(), more.pixels.end());
    all->labels.insert(all->labels.end(), more.labels.begin(), more.labels.end());
  }
  return all;
}

Data readCifarData(const PublicData& data, const fs::path& folder, bool validation) {
  try {
    if (folder.empty()) fail("--data is missing; expected the folder of the .bin files");
    const SharedDataset training = readCifarPart(folder, data.cifarClasses, true);
    // The article validates on 5,000 images.
    return validation ? holdOut(*training, 10)
                      : Data{training, readCifarPart(folder, data.cifarClasses, false)};
  } catch (const Error& error) {
    fail(error.what(), "; get the binary version from ", data.address);
  }
}

void writeIdx(const std::string& path, const std::vector<size_t>& shape,
              const std::vector<uint8_t>& values) {
  std::ofstream file(path, std::ios::binary);
  const auto putWord = [&](size_t word) {
    for (const unsigned shift : {24U, 16U, 8U, 0U}) file.put(static_cast<char>(word >> shift));
  };
  putWord(0x0800 + shape.size());
  for (const size_t extent : shape) putWord(extent);
  file.write(reinterpret_cast<const char*>(values.data()), std::ssize(values));
  file.close();
  if (!file) fail(path, ": could not be written");
}

void writeDataset(const Dataset& data, const std::string& stem) {
  writeIdx(stem + "-images-idx3-ubyte", {data.size(), data.height, data.width}, data.pixels);
  writeIdx(stem + "-labels-idx1-ubyte", {data.size()}, {data.labels.begin(), data.labels.end()});
}

}  // namespace

std::string benchmarkNames() {
  return "custom, or STREAM-DATA such as permuted-mnist (streams: " + namesOf(streamKinds()) +
         "; data: " + namesOf(kPublic) + "; CIFAR is split only)";
}

Benchmark findBenchmark(const std::string& name) {
  for (const StreamKind& kind : streamKinds()) {
    for (const PublicData& data : kPublic) {
      if (data.cifarClasses > 0 && kind.name != "split") continue;
      if (name == std::string(kind.name).append("-").append(data.name)) return {&kind, &data};
    }
  }
  fail("unknown benchmark '", name, "'; expected ", benchmarkNames());
}

Data readPublic(const PublicData& data, const fs::path& folder, bool validation) {
  if (data.cifarClasses > 0) return readCifarData(data, folder, validation);
  try {
    if (folder.empty()) fail("--data is missing; expected the folder of the four IDX files");
    const SharedDataset training = readPart(folder, "train", 60000);
    return validation ? holdOut(*training) : Data{training, readPart(folder, "t10k", 10000)};
  } catch (const Error& error) {
    fail(error.what(), "; get them from ", data.address);
  }
}

void exportStream(const Stream& stream, const fs::path& folder) {
  if (!stream.sources.front().data->hasBytes())
    fail("--export writes images of bytes, not rows of floats");
  std::error_code error;
  fs::create_directories(folder, error);
  if (error) fail(folder.string(), ": ", error.message());
  for (size_t t = 0; t < stream.tasks.size(); ++t) {
    std::ostringstream name;
    name << "task" << std::setw(3) << std::setfill('0') << t;
    const std::string stem = (folder / name.str()).string();
    writeDataset(stream.render(stream.tasks[t].training()), stem + "-train");
    writeDataset(stream.render(stream.tasks[t].test()), stem + "-test");
  }
}

}  // namespace atlas::cli
