#include "atlas/neuron/input_choice.hpp"

namespace atlas {
namespace {

// Longer rows of plain numbers are mostly computed, and charts learn those better.
constexpr size_t kMostColumnsOfPlainTable = 256;

}  // namespace

std::string inputForFeatures(const Options& given, const RowSurvey& survey) {
  const bool shaped = given.preset.value_or("plus") != "plus" || given.landmarks ||
                      given.directions || given.budget || given.shared || given.vote ||
                      given.deskew;
  if (!shaped && survey.looksLikeEmbeddings()) return "embeddings";
  if (survey.irregular > 0) return "table";
  return shaped || survey.columns.cols() > kMostColumnsOfPlainTable ? "features" : "table";
}

std::string inputFor(const Options& given, ConstView rows) {
  RowSurvey survey;
  for (size_t row = 0; row < rows.rows(); ++row) survey.add(rows[row]);
  return survey.looksLikePixels() ? "pixels" : inputForFeatures(given, survey);
}

}  // namespace atlas
