#pragma once

#include "atlas/readers/input.hpp"
#include "atlas/readers/source.hpp"

namespace atlas {

/// By the options, or else by whether more of its files are named as sounds than as pictures.
bool holdsSounds(const std::filesystem::path& folder, const ReadOptions& options);

/// One folder of sounds for each class, or if no labels are needed, any tree of sounds.
std::unique_ptr<DataSource> openSoundFolder(const std::filesystem::path& folder,
                                            const ReadOptions& options);

std::unique_ptr<DataSource> openSound(const std::filesystem::path& name, Input input,
                                      const ReadOptions& options);

}  // namespace atlas
