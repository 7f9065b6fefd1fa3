#include "scorecard.hpp"

#include <nlohmann/json.hpp>

namespace atlas::cli {

Scorecard::Scorecard(const Neuron& neuron)
    : labels_(neuron.labels()),
      learned_(labels_.size()),
      hasPrecision_(neuron.settings().precision > 0) {
  for (const std::string& label : labels_) numbers_.emplace(label, numbers_.size());
}

void Scorecard::add(const std::string& truth, const Answer* answer) {
  const auto [place, isNew] = numbers_.try_emplace(truth, numbers_.size());
  if (isNew) labels_.push_back(truth);
  Graded& graded = answers_.emplace_back(Graded{place->second});
  if (answer != nullptr) {
    graded.answer = static_cast<uint32_t>(answer->label);
    graded.probability = answer->probability;
  }
  const bool isSure = answer != nullptr && answer->sure;
  Counts& counts = graded.truth < learned_ ? known_ : unknown_;
  ++counts.rows;
  counts.unfamiliar += answer != nullptr && answer->familiar ? 0 : 1;
  counts.sure += isSure ? 1 : 0;
  counts.sureAndRight += isSure && graded.right() ? 1 : 0;
}

std::map<std::string, ClassScore> Scorecard::classes() const {
  std::map<std::string, ClassScore> byLabel;
  for (const ClassScore& score : classScores(answers_, labels_.size()))
    byLabel.emplace(labels_[byLabel.size()], score);
  return byLabel;
}

std::optional<double> Scorecard::auc() const {
  return learned_ == 2 ? areaUnderCurve(answers_) : std::nullopt;
}

Json Scorecard::json() const {
  constexpr size_t kSteps = 20;
  const std::vector<ClassScore> scores = classScores(answers_, labels_.size());
  const std::optional<double> area = auc();
  const Reliability reliability = reliabilityOf(answers_);
  Json all{{"precision", macroMean(scores, &ClassScore::precision)},
           {"recall", macroMean(scores, &ClassScore::recall)},
           {"f1", macroMean(scores, &ClassScore::f1)},
           {"auc", area ? Json(*area) : Json()},
           {"calibration", {{"error", reliability.error}, {"bins", Json::array()}}},
           {"unknown", nullptr},
           {"sure", nullptr},
           {"coverage", Json::array()}};
  for (const auto& [from, count, probability, accuracy] : reliability.bins) {
    all["calibration"]["bins"].push_back(
        {{"from", from}, {"count", count}, {"probability", probability}, {"accuracy", accuracy}});
  }
  if (unknown_.rows > 0) {
    all["unknown"] = {{"count", unknown_.rows},
                      {"turnedAway", shareOf(unknown_.unfamiliar, unknown_.rows)},
                      {"knownTurnedAway", shareOf(known_.unfamiliar, known_.rows)}};
    if (hasPrecision_) all["unknown"]["sure"] = shareOf(unknown_.sure, unknown_.rows);
  }
  if (hasPrecision_) {
    all["sure"] = {{"count", sure()},
                   {"coverage", shareOf(sure(), answers_.size())},
                   {"precision", sure() > 0 ? Json(shareOf(known_.sureAndRight, sure())) : Json()}};
  }
  for (const auto& [limit, coverage, precision] : coverageCurve(answers_, kSteps))
    all["coverage"].push_back({{"limit", limit}, {"coverage", coverage}, {"precision", precision}});
  return all;
}

Table Scorecard::facts() const {
  const std::vector<ClassScore> scores = classScores(answers_, labels_.size());
  Table lines{{"Mean precision", percent(macroMean(scores, &ClassScore::precision))},
              {"Mean recall", percent(macroMean(scores, &ClassScore::recall))},
              {"Mean F1", percent(macroMean(scores, &ClassScore::f1))}};
  if (const std::optional<double> area = auc()) lines.push_back({"AUC", percent(*area)});
  lines.push_back({"Calibration error", percent(reliabilityOf(answers_).error)});
  if (unknown_.rows > 0) {
    lines.push_back({"Turned away", percent(shareOf(unknown_.unfamiliar, unknown_.rows)) + " of " +
                                        counted(unknown_.rows, "row") + " with unknown labels, " +
                                        percent(shareOf(known_.unfamiliar, known_.rows)) +
                                        " of the others"});
  }
  if (hasPrecision_) {
    const std::string right =
        ", and " + percent(shareOf(known_.sureAndRight, sure())) + " of them right";
    lines.push_back({"Sure", percent(shareOf(sure(), answers_.size())) + " of rows" +
                                 (sure() > 0 ? right : "")});
  }
  return lines;
}

Table Scorecard::coverageTable() const {
  constexpr size_t kSteps = 10;
  Table table{{"From a probability of", "Coverage", "Precision"}};
  for (const auto& [limit, coverage, precision] : coverageCurve(answers_, kSteps))
    table.push_back({percent(limit), percent(coverage), percent(precision)});
  return table;
}

}  // namespace atlas::cli
