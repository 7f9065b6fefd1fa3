// Reads bytes in each way that the command reads a file. Only `Error` may come of it.
#pragma once

#include <sys/mman.h>
#include <unistd.h>

#include <cstdlib>
#include <string>

#include "atlas/error.hpp"
#include "atlas/limits.hpp"
#include "atlas/math/kernels.hpp"
#include "atlas/readers/feed.hpp"
#include "atlas/readers/label_file.hpp"

namespace atlas::fuzz {

inline void require(bool sound) {
  if (!sound) std::abort();
}

template <typename Action>
void mayRefuse(const Action& action) {
  try {
    action();
  } catch (const Error& error) {
    require(*error.what() != 0);
  }
}

/// A file in memory, with these bytes until the next call.
inline std::string fileWith(std::string_view bytes) {
  static const int file = memfd_create("input", 0);
  require(ftruncate(file, 0) == 0 &&
          pwrite(file, bytes.data(), bytes.size(), 0) == std::ssize(bytes));
  return "/proc/self/fd/" + std::to_string(file);
}

inline void drain(const std::string& file, const FeedOptions& options) {
  Feed feed(file, options);
  for (std::vector<Datum> batch; !(batch = feed.next(7)).empty();) {
    for (const Datum& example : batch) {
      require(example.input.size() == feed.inputSize());
      require(options.table || allWithin(example.input, kLargestInput));
      require(!options.labelled || !example.label.empty());
    }
  }
  feed.note();
}

inline void readEveryWay(std::string_view bytes) {
  const std::string file = fileWith(bytes);
  FeedOptions options;
  options.bufferBytes = 2000;
  options.seed = 1;
  options.table = options.learning = bytes.size() % 5 < 3;
  // The length chooses the way, so that a seed is a file as it is.
  switch (bytes.size() % 6) {
    case 0:
      options.labelColumn = "last";
      break;
    case 1:
      options.labels = file;
      break;
    case 2:
      options.labelled = false;
      options.inputSize = 4;
      break;
    case 3:
      options.labelColumn = "0";
      options.ignoredColumns = {"1"};
      options.decimals = Convention::commaOrDayFirst;
      break;
    case 4:
      options.labelled = false;
      break;
    default:
      break;
  }
  mayRefuse([&] { drain(file, options); });
  mayRefuse([&] {
    LabelFile labels(file);
    while (const std::optional<std::string> label = labels.next()) require(!label->empty());
  });
}

}  // namespace atlas::fuzz
