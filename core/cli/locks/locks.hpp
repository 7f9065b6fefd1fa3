// What the subcommands of `atlas locks` share.
#pragma once

#include <CLI/CLI.hpp>
#include <filesystem>

#include "atlas/locks/machine.hpp"
#include "atlas/networks/onnx_network.hpp"

namespace atlas::cli {

void addLocksToy(CLI::App& app);
void addLocksTrain(CLI::App& app);
void addLocksEval(CLI::App& app);
void addLocksParse(CLI::App& app);
void addLocksFaces(CLI::App& app);

void addCropOption(CLI::App& command, std::optional<Box>& crop);

struct Viewing {
  std::string model;
  std::optional<Box> crop;
  std::optional<size_t> rounds;
  locks::Ordeal ordeal;
  bool json = false;

  void addOptionsTo(CLI::App& command);
};

/// The network of a machine's embedder, if it has one. It is downloaded if need be.
class PatchNetwork {
 public:
  explicit PatchNetwork(const locks::Settings& settings);

  /// Runs all that a `Sight` or a `Training` wants.
  template <typename Wanting>
  void serve(Wanting& wanting) const {
    while (std::optional<locks::NetworkInput> input = wanting.wanted())
      run(std::move(*input), [&](auto, ConstRow features) { wanting.take(features); });
  }

 private:
  void run(locks::NetworkInput input, const OnnxNetwork::TakeOutput& take) const;

  std::unique_ptr<const OnnxNetwork> network_;
};

locks::Machine loadMachine(const std::filesystem::path& file);
locks::Hierarchy readHierarchy(const std::filesystem::path& file);
locks::Scene readScene(const std::filesystem::path& picture, const std::optional<Box>& crop,
                       size_t side);
void readLabels(locks::Scene& scene, const std::filesystem::path& segmentation,
                const locks::Hierarchy& hierarchy);
void makeFolder(const std::filesystem::path& folder);

}  // namespace atlas::cli
