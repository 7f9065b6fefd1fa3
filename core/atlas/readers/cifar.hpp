#pragma once

#include <filesystem>

#include "atlas/pictures/dataset.hpp"
#include "atlas/readers/source.hpp"

namespace atlas {

constexpr size_t kCifarSide = 32;

/// Reads a batch of the binary version of CIFAR-10, or of CIFAR-100 with its fine labels. A line
/// of an image is the red, green and blue of each pixel in turn, so its width is 96. `classes` is
/// 10 or 100, or 0 for whichever the file's length says.
Dataset readCifar(const std::filesystem::path& file, size_t classes = 0);

/// The same, as pictures whose labels are the classes' numbers.
std::unique_ptr<DataSource> openCifar(const std::filesystem::path& file,
                                      const ReadOptions& options);

}  // namespace atlas
