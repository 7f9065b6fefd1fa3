// The embedders' files on disk. JavaScript's package shares the folder and its layout.
#pragma once

#include <filesystem>
#include <functional>

#include "atlas/embedders/recipe.hpp"
#include "atlas/format/bytes.hpp"

namespace atlas {

/// Passes what is at the address to the sink, and throws if that fails. `file` has the range
/// to ask for, and the size for showing progress.
using Download =
    std::function<void(const std::string& address, const HubFile& file, const ByteSink& sink)>;

/// With the program curl, which brings the system's certificates and proxies.
void downloadWithCurl(const std::string& address, const HubFile& file, const ByteSink& sink);
/// In place of that one. Call it before any embedder is opened.
void setDownload(Download download);

/// ATLAS_MODELS, or else atlas-neuron/models in the user's cache.
std::filesystem::path modelCache();
/// The folder with the recipe's files, each checked by its hash. What is missing or damaged comes
/// from the model hub, or from HF_ENDPOINT. A download that breaks leaves nothing behind.
std::filesystem::path cachedFolder(const Recipe& recipe);

}  // namespace atlas
