#include "atlas/review/self_test.hpp"

#include <algorithm>
#include <map>
#include <set>

#include "atlas/error.hpp"
#include "atlas/input/cell_text.hpp"
#include "atlas/math/threads.hpp"
#include "atlas/review/points.hpp"

namespace atlas {
namespace {

void checkReviewOptions(const ReviewOptions& options, size_t rows) {
  if (!options.groups.empty() && options.groups.size() != rows)
    fail("every row needs one group: got ", rows, " rows and ", options.groups.size(), " groups");
  for (const auto& [name, list] :
       {std::pair("confirmed", &options.confirmed), {"untested", &options.untested}}) {
    for (const size_t row : *list) {
      if (row >= rows) fail(name, " names row ", row, ", but there are only ", rows);
    }
  }
}

}  // namespace

SelfTest::SelfTest(const Data& data, const ReviewOptions& options, std::vector<std::string> known)
    : labels_(std::move(known)), known_(labels_.size()), inOrder_(data.inOrder) {
  checkReviewOptions(options, data.inputs.rows());
  const std::vector<uint64_t> hashes = collectExamples(data);
  const std::set<size_t> untested(options.untested.begin(), options.untested.end());
  for (Example& each : examples_) {
    each.testable =
        std::ranges::any_of(each.rows, [&](size_t row) { return !untested.contains(row); });
  }
  group(data, options, hashes);
}

/// Returns each row's hash.
std::vector<uint64_t> SelfTest::collectExamples(const Data& data) {
  const std::vector<std::string> missing = missingLabels(data.labels, labels_);
  std::map<std::string_view, Label> numbers;
  const std::vector<std::string> known = labels_;
  for (const std::string& text : known) numbers.emplace(text, numbers.size());
  std::vector<uint64_t> hashes;
  std::map<std::pair<uint64_t, std::string_view>, Rows> copies;
  for (size_t row = 0; row < data.inputs.rows(); ++row) {
    const std::string& text = data.labels[row];
    hashes.push_back(rowHash(data.inputs[row]));
    if (data.encoder.isEmpty(data.inputs[row]) || std::ranges::count(missing, text) > 0) {
      ++leftOut_;
      continue;
    }
    if (numbers.try_emplace(text, numbers.size()).second) labels_.push_back(text);
    copies[{hashes[row], text}].push_back(row);
  }
  // A row that is frequent counts for more, but a file that came twice does not.
  size_t repeats = 0;
  for (const auto& [key, rows] : copies) repeats = std::gcd(repeats, rows.size());
  leftOut_ /= std::max<size_t>(repeats, 1);
  for (const auto& [key, rows] : copies)
    examples_.push_back({rows, numbers[key.second], static_cast<uint32_t>(rows.size() / repeats)});
  if (inOrder_) std::ranges::sort(examples_, {}, [](const Example& each) { return each.rows[0]; });
  return hashes;
}

void SelfTest::group(const Data& data, const ReviewOptions& options,
                     std::span<const uint64_t> hashes) {
  groups_ = Groups(examples_.size());
  std::map<uint64_t, size_t> byHash;
  std::map<std::string_view, size_t> byName;
  std::vector<Label> labels;
  for (size_t i = 0; i < examples_.size(); ++i) {
    labels.push_back(examples_[i].label);
    groups_.join(i, byHash.try_emplace(hashes[examples_[i].rows[0]], i).first->second);
    for (const size_t row : examples_[i].rows) {
      if (options.groups.empty() || options.groups[row].empty()) continue;
      groups_.join(i, byName.try_emplace(options.groups[row], i).first->second);
    }
  }
  points_ = pointsOf(data.encoder, data.cells, data.inputs,
                     firstRowsOf(rowsBetween(0, examples_.size())));
  joinNearCopies(points_, data.cells, labels, groups_);
}

void SelfTest::run(Examinee& examinee, size_t enough) {
  // With one class every answer would be right.
  if (labels_.size() < 2) return;
  inOrder_ ? runInOrder(examinee, enough) : runFolds(examinee, enough);
}

/// Each group goes to the fold that has the fewest rows of its classes, and then the fewest of all.
Rows SelfTest::assignFolds(size_t folds) const {
  std::map<size_t, Rows> members;
  for (size_t i = 0; i < examples_.size(); ++i) members[groups_.of(i)].push_back(i);
  std::vector<Rows> ofClass(labels_.size(), Rows(folds));
  Rows sizes(folds);
  Rows foldOf(examples_.size());
  for (const auto& entry : members) {
    const Rows& own = entry.second;
    const size_t fold = std::ranges::min(rowsBetween(0, folds), {}, [&](size_t each) {
      size_t alike = 0;
      for (const size_t i : own) alike += ofClass[examples_[i].label][each];
      return std::pair(alike, sizes[each]);
    });
    for (const size_t i : own) ++ofClass[examples_[i].label][foldOf[i] = fold];
    sizes[fold] += own.size();
  }
  return foldOf;
}

void SelfTest::runFolds(Examinee& examinee, size_t enough) {
  // With few examples, a fifth less of them would cost much accuracy.
  constexpr size_t kFewExamples = 400;
  const size_t folds = examples_.size() < kFewExamples ? 10 : 5;
  const Rows foldOf = assignFolds(folds);
  for (size_t fold = 0; fold < folds && enough > 0; ++fold) {
    const Rows learned = rowsWhere(foldOf.size(), [&](size_t i) { return foldOf[i] != fold; });
    std::set<Label> taught;
    for (Label label = 0; label < known_; ++label) taught.insert(label);
    for (const size_t i : learned) taught.insert(examples_[i].label);
    Rows asked = rowsWhere(foldOf.size(), [&](size_t i) {
      return foldOf[i] == fold && examples_[i].testable && taught.contains(examples_[i].label);
    });
    if (asked.empty() || taught.size() < 2) continue;
    asked.resize(std::min(asked.size(), enough));
    enough -= asked.size();
    examinee.restart();
    teach(examinee, learned);
    ask(examinee, asked);
  }
}

void SelfTest::runInOrder(Examinee& examinee, size_t enough) {
  const size_t first = examples_.size() - std::min(enough, examples_.size());
  examinee.restart();
  teach(examinee, rowsBetween(0, first));
  std::vector<bool> groupSeen(examples_.size());
  std::set<Label> taught;
  for (Label label = 0; label < known_; ++label) taught.insert(label);
  for (size_t i = 0; i < examples_.size(); ++i) {
    checkCancellation();
    const Example& each = examples_[i];
    const bool fair = !groupSeen[groups_.of(i)] && taught.size() > 1 && taught.contains(each.label);
    if (i >= first && fair && each.testable) ask(examinee, {i});
    if (i >= first) teach(examinee, {i});
    groupSeen[groups_.of(i)] = true;
    taught.insert(each.label);
  }
}

void SelfTest::teach(Examinee& examinee, const Rows& examples) const {
  std::vector<float> counts;
  for (const size_t i : examples) counts.push_back(static_cast<float>(examples_[i].count));
  if (!examples.empty()) examinee.learn(firstRowsOf(examples), counts);
}

void SelfTest::ask(Examinee& examinee, const Rows& examples) {
  const std::vector<Examinee::Reply> replies = examinee.answer(firstRowsOf(examples));
  for (size_t i = 0; i < replies.size(); ++i) examples_[examples[i]].reply = replies[i];
}

Rows SelfTest::firstRowsOf(const Rows& examples) const {
  Rows rows;
  for (const size_t i : examples) rows.push_back(examples_[i].rows[0]);
  return rows;
}

}  // namespace atlas
