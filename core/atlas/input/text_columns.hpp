// Which column of a table holds its sentences.
#pragma once

#include <optional>
#include <span>
#include <string>
#include <vector>

#include "atlas/math/rows.hpp"

namespace atlas {

/// Where a neuron for text found its first lesson, by the names in the header.
struct TextColumns {
  std::vector<std::string> texts{};  ///< Several are joined, as a subject and a body are.
  std::string label{};

  bool operator==(const TextColumns&) const = default;
};

/// The first cells of a column, as text.
struct ColumnSample {
  std::string name;
  std::vector<std::string> cells;
};

/// Whether people call a column of sentences so, as "text" or "Customer message".
bool namesSentences(std::string_view name);
/// By spaces, and in Chinese, Japanese and Thai by length.
size_t wordCount(std::string_view text);
/// Whether its cells only name the rows, or tell their time.
bool onlyNamesRows(const ColumnSample& column);

/// The likeliest to hold the sentences. Nothing if none holds words.
std::optional<size_t> sentenceColumn(std::span<const ColumnSample> columns);
/// Whether inputs such as these are better learned as text than as a table: there is a column of
/// sentences, and little beside it.
bool mainlySentences(std::span<const ColumnSample> columns);

}  // namespace atlas
