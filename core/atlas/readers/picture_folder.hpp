#pragma once

#include "atlas/readers/input.hpp"
#include "atlas/readers/source.hpp"

namespace atlas {

/// One folder of pictures for each class, or if no labels are needed, any tree of pictures.
std::unique_ptr<DataSource> openPictureFolder(const std::filesystem::path& folder,
                                              const ReadOptions& options);

std::unique_ptr<DataSource> openPicture(const std::filesystem::path& name, Input input,
                                        const ReadOptions& options);

}  // namespace atlas
