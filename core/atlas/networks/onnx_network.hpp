// A network in ONNX Runtime. The library is loaded when it is first needed, so that building and
// learning tables need none of it.
#pragma once

#include <filesystem>
#include <functional>
#include <memory>
#include <string>
#include <vector>

#include "atlas/embedders/embedding.hpp"

namespace atlas {

/// Throws, and says what to install, unless the library is at ATLAS_ONNXRUNTIME, at the place given
/// here, or where the system looks. Only the first call that succeeds counts.
void loadOnnxRuntime(const std::filesystem::path& library = {});

class OnnxNetwork {
 public:
  /// A graph whose weights are in files of that folder.
  OnnxNetwork(std::string_view graph, const std::filesystem::path& folder);
  explicit OnnxNetwork(const std::filesystem::path& file) : OnnxNetwork({}, file) {}

  using TakeOutput = std::function<void(std::span<const int64_t> shape, ConstRow values)>;
  /// Runs it on the calling thread alone, and lends its first output. Many threads may at once.
  void run(const NetworkPass& own, const TakeOutput& take) const;

 private:
  std::shared_ptr<void> session_;
  std::vector<std::string> inputs_;
  std::string output_;
};

}  // namespace atlas
