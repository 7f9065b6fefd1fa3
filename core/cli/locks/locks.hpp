// What the subcommands of `atlas locks` share.
#pragma once

#include <CLI/CLI.hpp>
#include <filesystem>

#include "atlas/locks/machine.hpp"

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

locks::Machine loadMachine(const std::filesystem::path& file);
locks::Hierarchy readHierarchy(const std::filesystem::path& file);
locks::Scene readScene(const std::filesystem::path& picture, const std::optional<Box>& crop,
                       size_t side);
void readLabels(locks::Scene& scene, const std::filesystem::path& segmentation,
                const locks::Hierarchy& hierarchy);
void makeFolder(const std::filesystem::path& folder);

}  // namespace atlas::cli
