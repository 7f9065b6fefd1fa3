#pragma once

#include "atlas/models/table/ranked_rows.hpp"

namespace atlas {

/// The few features of a small table that decide its labels together, where none does alone. Empty
/// if there are none such. `truths` are the rows' classes.
///
/// A tree finds its first split by one feature, so among few rows it loses such a rule to useless
/// columns, like the parts of a date. Nearest neighbours see it in the right pair at once.
Rows featuresThatDecideTogether(const RankedRows& rows, std::span<const uint32_t> truths);

}  // namespace atlas
