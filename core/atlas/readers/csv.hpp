#pragma once

#include "atlas/readers/records.hpp"
#include "atlas/readers/source.hpp"

namespace atlas {

/// A table as spreadsheets and programs save it. docs/data.md lists the forms.
std::unique_ptr<DataSource> openCsv(Records records, const ReadOptions& options);

}  // namespace atlas
