// Where a file has its sentences and their labels, judged by its first records.
#pragma once

#include "atlas/readers/csv_shape.hpp"

namespace atlas {

struct TextLayout {
  /// The delimiter may also be `Records::kOneColumn` or `Records::kPlainLines`.
  CsvShape shape;
  Rows texts;
  std::optional<size_t> label;

  /// For the neuron to remember. Empty without a header.
  TextColumns columns() const;
};

/// For a neuron that takes text, or is to. Throws rather than guess between two readings.
TextLayout findTextLayout(Records& records, const std::filesystem::path& file,
                          const ReadOptions& options);
/// Whether a first lesson is mainly sentences, and not a table.
bool holdsSentences(Records& records, const std::filesystem::path& file,
                    const ReadOptions& options);

}  // namespace atlas
