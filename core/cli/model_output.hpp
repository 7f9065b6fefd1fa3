#pragma once

#include <cstdio>
#include <filesystem>
#include <memory>
#include <string>
#include <string_view>

#include "atlas/neuron/neuron.hpp"

namespace atlas::cli {

/// The file that a command will save its neuron to. Make it before loading any neuron, and nobody's
/// work is lost: it replaces only a neuron, and only the one that was there at the start.
class ModelOutput {
 public:
  /// Throws if the file holds something else, or another command is going to write it.
  explicit ModelOutput(std::filesystem::path file);

  /// If another program has changed the file meanwhile, saves beside it and throws.
  void save(const Neuron& neuron, Encoding encoding = Encoding::exact) const;
  /// The same, for a command that will save again.
  void saveSoFar(const Neuron& neuron, Encoding encoding) {
    save(neuron, encoding);
    *this = ModelOutput(file_);
  }
  /// Saves under the file's name plus `suffix`, and returns that name. If it is taken, a number is
  /// added, unless it is `outdated`: the file that the neuron has gone on from.
  std::string saveBeside(const Neuron& neuron, std::string_view suffix,
                         const std::string& outdated = {}) const;

 private:
  std::filesystem::path file_;
  std::unique_ptr<std::FILE, int (*)(std::FILE*)> lock_{nullptr, std::fclose};
  std::string stamp_;
};

}  // namespace atlas::cli
