#include "cli/bench/feature_cache.hpp"

#include "atlas/error.hpp"
#include "atlas/format/writer.hpp"
#include "atlas/math/rows.hpp"

namespace atlas::cli {
namespace {

template <typename T>
uint64_t hashOf(std::span<const T> values) {
  return std::hash<std::string_view>()(
      {reinterpret_cast<const char*>(values.data()), values.size_bytes()});
}

}  // namespace

FeatureCache::FeatureCache(const std::filesystem::path& folder, const PatchLayer& layer)
    : features_(layer.shape().features()) {
  const Bytes saved = Writer::file("LAYR", Encoding::exact, [&](Writer& out) { layer.write(out); });
  path_ = folder / (std::to_string(hashOf<uint8_t>(saved)) + ".features");
  std::error_code error;
  std::filesystem::create_directories(folder, error);
  std::ofstream(path_, std::ios::app).close();
  file_.open(path_, std::ios::in | std::ios::out | std::ios::binary);
  if (!file_) fail(path_.string(), ": could not be opened as a cache");
  // A record that an interrupted run left unfinished is written over.
  for (size_t left = std::filesystem::file_size(path_) / recordBytes(); left > 0; --left) {
    uint64_t hash = 0;
    file_.seekg(end_).read(reinterpret_cast<char*>(&hash), sizeof hash);
    places_[hash] = end_;
    end_ += static_cast<std::streamoff>(recordBytes());
  }
}

Matrix FeatureCache::features(const PatchLayer& layer, ConstView images) {
  std::vector<uint64_t> hashes(images.rows());
  for (size_t row = 0; row < images.rows(); ++row) hashes[row] = hashOf(images[row]);
  const auto rowBytes = static_cast<std::streamsize>(features_ * sizeof(float));

  const Rows missing =
      rowsWhere(hashes.size(), [&](size_t row) { return !places_.contains(hashes[row]); });
  const Matrix made = layer.features(Matrix::gather(images, missing));
  file_.seekp(end_);
  for (size_t i = 0; i < missing.size(); ++i) {
    file_.write(reinterpret_cast<const char*>(&hashes[missing[i]]), sizeof(uint64_t));
    file_.write(reinterpret_cast<const char*>(made[i].data()), rowBytes);
    places_[hashes[missing[i]]] = end_;
    end_ += static_cast<std::streamoff>(recordBytes());
  }

  Matrix all = Matrix::uninitialized(images.rows(), features_);
  for (size_t row = 0; row < images.rows(); ++row) {
    file_.seekg(places_[hashes[row]] + std::streamoff{sizeof(uint64_t)});
    file_.read(reinterpret_cast<char*>(all[row].data()), rowBytes);
  }
  if (!file_) fail(path_.string(), ": the cache could not be written or read; is the disk full?");
  return all;
}

}  // namespace atlas::cli
