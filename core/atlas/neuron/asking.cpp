// The neuron's side of review/: testing itself, telling when it is sure, and choosing rows to ask
// about.
#include <algorithm>
#include <map>
#include <utility>

#include "atlas/input/table_parser.hpp"
#include "atlas/math/hash.hpp"
#include "atlas/neuron/input_kinds.hpp"
#include "atlas/neuron/state.hpp"
#include "atlas/review/picking.hpp"
#include "atlas/review/self_test.hpp"

namespace atlas {
namespace {

/// A smaller lesson is traffic, unless its caller says otherwise.
constexpr size_t kLeastFileRows = 16;
/// A file of this many rows is worth a self-test, which learns most of it once more.
constexpr size_t kLargeFileRows = 1024;

/// Copies of one neuron, taught some of the rows.
class NeuronExaminee final : public Examinee {
 public:
  NeuronExaminee(Neuron start, const SelfTest& test, const SelfTest::Data& data)
      : start_(std::move(start)), neuron_(start_), data_(data) {
    start_.setPrecision(0);
    for (const std::string& text : test.labels()) numbers_.emplace(text, numbers_.size());
  }

  void restart() override { neuron_ = start_; }

  void learn(const Rows& rows, ConstRow counts) override {
    std::vector<float> weights(counts.begin(), counts.end());
    for (float& weight : weights) weight = std::min(weight, kLargestWeight);
    neuron_.learnWith(Matrix::gather(data_.inputs, rows), pick(data_.labels, rows),
                      {.weights = weights, .parsed = true});
    if (!data_.inOrder) neuron_.flush();
  }

  std::vector<Reply> answer(const Rows& rows) override {
    if (!neuron_.canAnswer()) return {};
    const std::vector<std::string>& labels = neuron_.labels();
    std::vector<Reply> replies(rows.size());
    neuron_.predictEach(Matrix::gather(data_.inputs, rows), [&](size_t i, Answer answer) {
      for (const RankedClass& each : std::exchange(answer.ranking, {})) {
        if (labels[each.label] == data_.labels[rows[i]])
          replies[i].labelProbability = each.probability;
      }
      answer.label = numbers_.at(labels[answer.label]);
      replies[i].answer = std::move(answer);
    });
    return replies;
  }

 private:
  Neuron start_;
  Neuron neuron_;
  const SelfTest::Data& data_;
  std::map<std::string, size_t> numbers_;
};

/// Tests a file of examples on a neuron that has learned the rest of it. `after` has all labels
/// that the lesson leaves.
std::vector<Outcome> rehearse(const Neuron& neuron, const SelfTest::Data& data,
                              const Labels& after) {
  SelfTest test(data, {}, neuron.labels());
  NeuronExaminee examinee(neuron, test, data);
  test.run(examinee, kLargeFileRows);
  std::vector<Outcome> outcomes;
  for (const SelfTest::Example& each : test.examples()) {
    if (!each.reply) continue;
    Outcome outcome = TrackRecord::tested(data.inputs[each.rows[0]], each.reply->answer);
    const std::optional<Label> truth = after.find(test.labels()[each.label]);
    const std::optional<Label> answer = after.find(test.labels()[outcome.answer]);
    if (!truth || !answer) continue;
    outcome.truth = *truth;
    outcome.answer = *answer;
    outcomes.push_back(outcome);
  }
  return outcomes;
}

/// Nobody who teaches what the neuron asks about also teaches many of its sure answers.
bool ignoresSure(std::span<const Outcome> outcomes) {
  constexpr size_t kRowsPerUnasked = 20;
  const auto unasked = std::ranges::count_if(outcomes, [](const Outcome& each) {
    return each.route == Outcome::Route::unasked && !each.wrong();
  });
  return static_cast<size_t>(unasked) * kRowsPerUnasked > outcomes.size();
}

/// A blank neuron that knows the table's columns, and the table's rows. Only a lesson shows what a
/// column holds, so one that has had none is taught the table as a single class.
std::pair<Neuron, Matrix> withColumnsOf(Neuron neuron, const Table& table) {
  const auto isEmpty = [](const TableColumn& each) { return each.numbers + each.texts == 0; };
  if (!takesCells(neuron.settings().input) || std::ranges::all_of(neuron.columns().all, isEmpty))
    neuron.learn(table, std::vector<std::string>(table.rows.size(), "any"));
  Matrix rows = parseTable(table, neuron.columns(), false).rows;
  return {neuron.blank(), std::move(rows)};
}

}  // namespace

bool Neuron::canAnswer() const { return !labels_.empty() && state_->encoder->ready(); }

std::optional<float> Neuron::sureLimit() const { return state_->record->limit(); }

void Neuron::setPrecision(float precision) {
  if (precision == settings_.precision) return;
  Settings settings = settings_;
  settings.precision = precision;
  settings.check();
  const auto next = std::make_shared<State>(*state_);
  if (precision == 0) {
    next->record = {};
  } else {
    next->record.edit().refit(precision);
  }
  state_ = next;
  settings_.precision = precision;
}

Outcome Neuron::judge(ConstRow input, const Answer& answer) const {
  return state_->record->judge(input, answer, {settings_.precision, settings_.seed});
}

void Neuron::recordLesson(ConstView inputs, std::span<const std::string> labels, bool isFile,
                          Draft& next) const {
  const float precision = settings_.precision;
  const size_t rows = labels.size();
  const auto isNew = [this](const std::string& text) { return !state_->labels->find(text); };
  const bool many = rows >= kLeastFileRows;
  // Examples of new classes come class by class, and are no sample of what it is asked.
  const bool newClasses = 2 * static_cast<size_t>(std::ranges::count_if(labels, isNew)) > rows;
  const bool settled = state_->record->knowsTraffic(precision);
  if (settled && (isFile || (many && newClasses))) return;

  std::vector<Outcome> outcomes;
  if (canAnswer() && labels_.size() > 1 && !(many && newClasses)) {
    const size_t first = rows - std::min(rows, TrackRecord::kMostOutcomes);
    const std::vector<Answer> answers = predictTop(inputs.rowRange(first, rows - first), 0);
    for (size_t row = first; row < rows; ++row) {
      Outcome outcome = judge(inputs[row], answers[row - first]);
      const std::optional<Label> truth = next.labels->find(labels[row]);
      const std::optional<Label> answer = next.labels->find(labels_[outcome.answer]);
      if (!truth || !answer) continue;
      outcome.truth = *truth;
      outcome.answer = *answer;
      outcomes.push_back(outcome);
    }
  }
  isFile |= many && !settled && (newClasses || !sureLimit() || ignoresSure(outcomes));
  if (!isFile) return next.record.edit().addTraffic(outcomes, precision);
  if (many && next.encoder->ready() && (outcomes.empty() || rows >= kLargeFileRows)) {
    // It takes over the patch layer that this lesson may have made, rather than make five more.
    Neuron start = *this;
    if (!state_->encoder->ready()) start = Neuron(settings_, next).blank();
    const SelfTest::Data data{*next.encoder, takesCells(settings_.input), inputs, labels,
                              settings_.follow};
    outcomes = rehearse(start, data, *next.labels);
  }
  next.record.edit().addRehearsal(outcomes, precision);
}

Review Neuron::review(ConstView inputs, std::span<const std::string> labels,
                      const ReviewOptions& options) const {
  // Among fewer classes, and for other rows, the means mislead more often than they help.
  constexpr size_t kLeastClassesForMeans = 20;
  checkRows(inputs);
  if (inputs.rows() == 0) fail("there is no row to review");
  checkOneLabelEach(inputs, labels.size());
  const SelfTest::Data data{*state_->encoder, takesCells(settings_.input), inputs, labels,
                            settings_.follow};
  SelfTest test(data, options);
  NeuronExaminee examinee(blank(), test, data);
  test.run(examinee);
  const bool byMeans = settings_.space == LandmarkSpace::input && !settings_.follow &&
                       test.labels().size() >= kLeastClassesForMeans;
  return reviewOf(test, options, byMeans);
}

Review Neuron::review(const Table& table, std::span<const std::string> labels,
                      const ReviewOptions& options) const {
  if (table.rows.empty()) fail("there is no row to review");
  const auto [neuron, rows] = withColumnsOf(*this, table);
  return neuron.review(rows, labels, options);
}

Rows Neuron::pickToLabel(ConstView pile, size_t count) const {
  if (pile.rows() == 0) return {};
  checkRows(pile);
  Pile weighed{*state_->encoder, takesCells(settings_.input), pile, 0, {}};
  if (canAnswer() && count > 0) {
    weighed.classes = labels_.size();
    weighed.worths.resize(pile.rows());
    answerEach(pile, std::min<size_t>(labels_.size(), 2), Unlikely::guess,
               [&](size_t row, const Answer& answer) { weighed.worths[row] = worthOf(answer); });
  }
  // Each round gets other luck, since the neuron has grown.
  return pickFrom(weighed, count, mixHash(settings_.seed, floats()));
}

Rows Neuron::pickToLabel(const Table& pile, size_t count) const {
  if (pile.rows.empty()) return {};
  if (!labels_.empty()) return pickToLabel(rowsOf(pile), count);
  const auto [neuron, rows] = withColumnsOf(*this, pile);
  return neuron.pickToLabel(rows, count);
}

}  // namespace atlas
