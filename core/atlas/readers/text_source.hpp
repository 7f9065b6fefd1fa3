// Sentences, from a column of a CSV file or one a line, as an embedder's rows.
#pragma once

#include "atlas/readers/records.hpp"
#include "atlas/readers/source.hpp"

namespace atlas {

std::unique_ptr<DataSource> openTexts(const std::filesystem::path& file, Records records,
                                      const ReadOptions& options);

}  // namespace atlas
