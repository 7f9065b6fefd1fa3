// Which of a new table's columns cannot help.
#pragma once

#include <span>

#include "atlas/input/table.hpp"
#include "atlas/input/table_columns.hpp"

namespace atlas {

/// Whether a column of this name usually only names the rows.
bool namesTheRows(std::string_view name);
/// Whether it is a number in a form of its own, such as $5, 12% or (2.5).
bool isDressedNumber(std::string_view text);

/// An input, an id, a date or free text, judged by its first cells. The choice lasts, so where the
/// cells are too few to tell, it is an input: one that never repeats has no say anyway.
TableColumn::Role roleOf(std::string_view name, std::span<const Cell> cells);

}  // namespace atlas
