#pragma once

#include "atlas/embedders/embedding.hpp"
#include "atlas/embedders/recipe.hpp"
#include "atlas/pictures/picture.hpp"

namespace atlas {

/// The middle square of an upright picture in sRGB, on white where it is transparent.
Embedding prepareImage(const Recipe& recipe, const PictureView& picture);

}  // namespace atlas
