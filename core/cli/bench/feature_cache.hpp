#pragma once

#include <filesystem>
#include <fstream>
#include <unordered_map>

#include "atlas/input/patch_layer.hpp"

namespace atlas::cli {

/// Features on disk, so that one method's run spares the next the work. Each layer has a file,
/// named by its hash, of records: an image's hash and then its features.
class FeatureCache {
 public:
  FeatureCache(const std::filesystem::path& folder, const PatchLayer& layer);

  Matrix features(const PatchLayer& layer, ConstView images);

 private:
  size_t recordBytes() const { return sizeof(uint64_t) + features_ * sizeof(float); }

  std::filesystem::path path_;
  std::fstream file_;
  size_t features_;
  std::unordered_map<uint64_t, std::streamoff> places_;
  std::streamoff end_ = 0;
};

}  // namespace atlas::cli
