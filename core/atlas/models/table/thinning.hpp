#pragma once

#include "atlas/models/table/kept_rows.hpp"

namespace atlas {

struct Thinned {
  KeptRows rows;
  size_t lostExceptions = 0;  ///< Rows that went, though the rest may not give their labels.
};

/// Chooses the rows that a full table keeps:
///
/// - five in eight are a sample by lot, in which a heavy row has more chances;
/// - two in eight are rare: few rows share their class, one of their cells, or their neighbourhood;
/// - the rest are exceptions: the newest rows, and those that a few trees get wrong.
///
/// Apart from rare classes, the first two do not look at labels. So what share each label has near
/// some row stays as it was. Each class keeps a row on each of its pages, whatever the limits.
Thinned thin(const KeptRows& rows, size_t classes, size_t most, size_t mostPerClass);

}  // namespace atlas
