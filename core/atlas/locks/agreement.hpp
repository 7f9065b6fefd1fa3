// Agreement for a machine with an embedder. Its patches are coarse, and blind to one another's
// answers, so the pixels settle the borders among themselves.
#pragma once

#include "atlas/locks/scene.hpp"

namespace atlas::locks {

/// `scores` has a row for each finest class and a column for each pixel. In each round a pixel
/// attends to those within a patch of it, by how alike their colours are. Each votes for its
/// classes on all levels, and a class gains the votes for itself and for its wholes. So skin pulls
/// an eye away from the background, and hardly towards skin.
Matrix agreedScores(const Matrix& scores, const Glimpse& glimpse, const Hierarchy& hierarchy,
                    size_t rounds);

}  // namespace atlas::locks
