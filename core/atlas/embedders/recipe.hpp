// What an embedder is made of.
#pragma once

#include <array>
#include <cstdint>
#include <map>
#include <span>
#include <string>
#include <vector>

namespace atlas {

/// One of an embedder's files on the model hub.
struct HubFile {
  std::string name;  ///< In the cache.
  std::string path;  ///< On the hub, with the repository and the revision.
  uint64_t bytes = 0;
  std::string sha256;
  /// If not 0, only the hub's 32-bit floats from this byte on are needed, and are kept in 16 bits.
  /// `bytes` and `sha256` are those of what is kept.
  uint64_t floatsAt = 0;

  uint64_t bytesOnHub() const { return floatsAt != 0 ? 2 * bytes : bytes; }
  /// As HTTP gives a range of bytes. Empty for the whole file.
  std::string range() const;
};

struct Recipe {
  std::string name;
  std::string input;  ///< The kind of input that it embeds.
  size_t size = 0;    ///< Of a row. For a user's own network it is 0, since only running it tells.

  // For one of ours.
  std::string folder{};  ///< In the cache.
  std::vector<HubFile> files{};
  /// An ONNX graph without weights. It points into the file "weights".
  std::string_view graph{};

  // For text.
  size_t tokens = 256;  ///< In one piece, with the marks at both ends.
  bool onlyEnglish = false;
  bool firstToken = false;  ///< It stands for the text, and not the mean of all.

  // For images.
  size_t side = 224;
  /// Another graph on the same weights, with features for each patch, which locks/ can parse by.
  std::string_view patchGraph{};
  std::array<float, 3> mean{0.485F, 0.456F, 0.406F};
  std::array<float, 3> deviation{0.229F, 0.224F, 0.225F};
};

/// Those of graphs/catalogue.json. The first for each kind of input is its default.
std::span<const Recipe> builtInRecipes();
/// Null if none has that name.
const Recipe* builtInRecipe(std::string_view name);
const Recipe& defaultRecipe(std::string_view input);

constexpr std::string_view kTokenizerFile = "tokenizer.json";
/// Where a user's folder may have its network, and the files that say how to prepare its input.
constexpr std::array<std::string_view, 2> kNetworkFiles{"model.onnx", "onnx/model.onnx"};
constexpr std::array<std::string_view, 4> kSettingFiles{kTokenizerFile, "sentence_bert_config.json",
                                                        "1_Pooling/config.json",
                                                        "preprocessor_config.json"};

/// A neuron names a user's own embedder by its folder and the start of its network's SHA-256.
struct OwnEmbedder {
  /// From a folder, with or without that mark.
  explicit OwnEmbedder(std::string_view name);

  /// `files` has the contents of those `kSettingFiles` that exist. Throws if the network is not the
  /// one that was named.
  Recipe recipe(std::string_view networkSha256,
                const std::map<std::string, std::string>& files) const;

  std::string folder;
  std::string mark;
};

}  // namespace atlas
