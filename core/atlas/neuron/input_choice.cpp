#include "atlas/neuron/input_choice.hpp"

namespace atlas {
namespace {

// Longer rows of plain numbers are mostly computed, and charts learn those better.
constexpr size_t kMostColumnsOfPlainTable = 256;
// Fewer rows cannot tell the scales of features, and a table goes on learning its own.
constexpr uint64_t kLeastRowsOfFeatures = 16;

}  // namespace

std::string inputFor(const RowSurvey& survey) {
  if (survey.looksLikePixels()) return "pixels";
  if (survey.looksLikeEmbeddings()) return "embeddings";
  const bool wide = survey.irregular == 0 && survey.columns.cols() > kMostColumnsOfPlainTable;
  return wide && survey.columns.rows() >= kLeastRowsOfFeatures ? "features" : "table";
}

std::string inputFor(const Options& given, ConstView rows) {
  if (given.input) return *given.input;
  RowSurvey survey;
  for (size_t row = 0; row < rows.rows(); ++row) survey.add(rows[row]);
  return inputFor(survey);
}

}  // namespace atlas
