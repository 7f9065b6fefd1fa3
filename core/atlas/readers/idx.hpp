#pragma once

#include <filesystem>

#include "atlas/pictures/dataset.hpp"

namespace atlas {

/// Reads whole IDX files of unsigned bytes, plain or gzipped. Without `labels`, the label file is
/// the one beside the images with "labels-idx1" in place of "images-idx3".
Dataset readIdx(const std::filesystem::path& images, const std::filesystem::path& labels = {});

}  // namespace atlas
