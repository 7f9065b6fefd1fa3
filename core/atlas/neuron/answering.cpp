// The encoder prepares the rows, and the model's predictor answers.
#include <algorithm>

#include "atlas/input/embedded_rows.hpp"
#include "atlas/math/kernels.hpp"
#include "atlas/math/sorting.hpp"
#include "atlas/math/threads.hpp"
#include "atlas/model/familiarity.hpp"
#include "atlas/neuron/class_weights.hpp"
#include "atlas/neuron/input_kinds.hpp"
#include "atlas/neuron/state.hpp"
#include "atlas/pictures/filters.hpp"

namespace atlas {

void Neuron::checkRows(ConstView inputs) const {
  if (inputs.cols() != settings_.inputSize) {
    fail("a row has ", inputs.cols(), " numbers, but this neuron takes ", settings_.inputSize);
  }
  try {
    parallelRuns(inputs.rows(), kRowsPerTask, [&](size_t first, size_t count) {
      state_->encoder->check(inputs.rowRange(first, count));
    });
  } catch (const Error&) {
    state_->encoder->check(inputs);  // Names the first bad row, by its number among all.
    throw;
  }
}

Neuron Neuron::provisional() const {
  if (labels_.empty()) state_->encoder->checkReady();
  const Neuron& flushed = state_->provisional.get([this] {
    Neuron copy = *this;
    copy.flush();
    return copy;
  });
  // The fork rule of `paper` may have thrown a label's examples away.
  if (flushed.labels_ != labels_) state_->encoder->checkReady();
  Neuron copy = *this;
  copy.state_ = flushed.state_;
  return copy;
}

template <typename Ask>
void Neuron::inPasses(ConstView inputs, const Ask& ask) const {
  checkRows(inputs);
  if (labels_.empty()) fail("the neuron has learned nothing yet: teach it before predicting");
  if (!state_->encoder->ready()) return provisional().inPasses(inputs, ask);
  const Predictor& plain = state_->model.predictor();
  const auto weigh = [&] {
    return WeightedPredictor(plain,
                             ClassWeights(settings_.classWeight).of(*state_->model, labels_));
  };
  const Predictor& predictor = settings_.classWeight.empty() ? plain : state_->weighted.get(weigh);
  parallelRuns(inputs.rows(), predictor.rowsPerPass(), [&](size_t first, size_t count) {
    const Matrix rows = state_->encoder->encode(inputs.rowRange(first, count));
    ask(predictor, first,
        Query{.rows = rows,
              .exhaustive = exhaustive_,
              .leastFamiliarity = 1 - settings_.familiarShare});
  });
}

void Neuron::answerEach(ConstView inputs, size_t top, Unlikely unlikely,
                        const TakeAnswer& take) const {
  const bool items = takesItems(settings_.input);
  inPasses(inputs, [&](const Predictor& predictor, size_t first, Query query) {
    query.precise = unlikely == Unlikely::measure;
    predictor.answer(query, top, [&](size_t row, Answer answer) {
      if (state_->encoder->isEmpty(inputs[first + row])) answer.familiarity = 0;
      // An embedder cannot tell much from a language that it does not know, so only a text
      // that is very like the lessons stays familiar.
      if (items && answer.familiarity < 0.9F && isForeignRow(inputs[first + row]))
        answer.familiarity = 0;
      if (items && isSilentRow(inputs[first + row])) answer.familiarity = 0;
      judgeFamiliarity(answer, query.leastFamiliarity, labels_.size());
      answer.sure =
          sureLimit() && judge(inputs[first + row], answer).route == Outcome::Route::unasked;
      take(first + row, std::move(answer));
    });
  });
}

std::vector<Answer> Neuron::predictTop(ConstView inputs, size_t top, Unlikely unlikely) const {
  std::vector<Answer> answers(inputs.rows());
  answerEach(inputs, std::min(top, labels().size()), unlikely,
             [&](size_t row, Answer answer) { answers[row] = std::move(answer); });
  return answers;
}

void Neuron::predictEach(ConstView inputs, const TakeAnswer& take, Unlikely unlikely) const {
  answerEach(inputs, kInLabelOrder, unlikely, take);
}

std::vector<size_t> Neuron::classify(ConstView inputs) const {
  std::vector<size_t> best(inputs.rows());
  inPasses(inputs, [&](const Predictor& predictor, size_t first, const Query& query) {
    predictor.classify(query, std::span(best).subspan(first, query.rows.rows()));
  });
  return best;
}

size_t Neuron::countCorrect(ConstView inputs, std::span<const std::string> truths) const {
  checkOneLabelEach(inputs, truths.size());
  const std::vector<size_t> best = classify(inputs);
  const auto right = [&](size_t row) { return state_->labels->find(truths[row]) == best[row]; };
  return rowsWhere(best.size(), right).size();
}

Explanation Neuron::explain(ConstRow input, const std::string& label) const {
  Explanation why;
  inPasses(asConstView(input),
           [&](const Predictor& predictor, size_t /*first*/, const Query& query) {
             why = predictor.explain(query, state_->labels->at(label));
           });
  const std::vector<std::string> names = columns().inputNames();
  for (size_t col = 0; col < std::min(why.columns.size(), names.size()); ++col)
    why.columns[col].name = names[col];
  std::ranges::stable_sort(why.columns, std::greater(), &ColumnScore::score);
  for (Matrix* steps : {&why.reconstructions, &why.leftovers}) *steps = decode(*steps);
  for (std::vector<float>* one : {&why.input, &why.landmark}) {
    if (!one->empty()) *one = valuesOf(decode(asConstView(*one)));
  }
  return why;
}

/// The caller brings the examples that it may want to show, since not every model keeps any.
std::vector<size_t> Neuron::nearest(ConstRow input, ConstView examples, size_t count) const {
  if (takesCells(settings_.input)) fail("nearest does not apply to a table");
  checkRows(asConstView(input));
  checkRows(examples);
  if (!state_->encoder->ready()) return provisional().nearest(input, examples, count);
  const Matrix query = state_->encoder->encode(asConstView(input));
  std::vector<float> distances(examples.rows());
  parallelRuns(examples.rows(), kRowsPerTask, [&](size_t first, size_t size) {
    const Matrix rows = state_->encoder->encode(examples.rowRange(first, size));
    for (size_t i = 0; i < size; ++i) distances[first + i] = squaredDistance(rows[i], query[0]);
  });
  return leastFirst(distances, std::min(count, distances.size()));
}

Matrix Neuron::decode(ConstView rows) const {
  if (rows.rows() == 0) return {};
  if (const size_t width = state_->encoder->width(); rows.cols() != width) {
    fail("a chart's rows have ", width, " numbers, not ", rows.cols());
  }
  return state_->encoder->decode(rows);
}

}  // namespace atlas
