#include "atlas/drift/confusions.hpp"

#include <algorithm>
#include <cmath>
#include <map>
#include <set>

namespace atlas {
namespace {

constexpr double kLeadBeyondChance = 2.5;  // In standard deviations.
constexpr size_t kLeastMended = 3;

std::vector<Label> withSwap(std::vector<Label> labels, std::pair<Label, Label> pair) {
  for (Label& label : labels) {
    if (label == pair.first || label == pair.second) label = pair.first + pair.second - label;
  }
  return labels;
}

}  // namespace

std::vector<std::optional<Label>> Confusions::Repair::relabeling() const {
  std::vector<std::optional<Label>> labels(renamed.begin(), renamed.end());
  for (const Label label : dropped) std::ranges::replace(labels, label, std::nullopt);
  return labels;
}

Confusions::Confusions(const RecentRows& recent, size_t count) {
  for (size_t age = 0; age < std::min(count, recent.size()); ++age) {
    const auto& [label, weight, predicted, gap] = recent.note(age);
    if (!predicted) continue;
    ages_.push_back(age);
    predicted_.push_back(*predicted);
    labels_.push_back(label);
  }
}

Confusions Confusions::select(const Rows& rows) const {
  Confusions part = *this;
  part.ages_ = pick(ages_, rows);
  part.predicted_ = pick(predicted_, rows);
  part.labels_ = pick(labels_, rows);
  return part;
}

std::vector<Label> Confusions::untested(std::span<const Label> labels) const {
  std::vector<Label> spared;
  std::ranges::copy_if(labels, std::back_inserter(spared), [&](Label label) {
    const auto taken = static_cast<size_t>(
        std::max(std::ranges::count(predicted_, label), std::ranges::count(labels_, label)));
    return taken < 2 || 4 * taken * labels.size() < size();
  });
  return spared;
}

std::vector<Label> Confusions::upheld(std::span<const Label> labels) const {
  std::vector<Label> kept;
  for (const Label label : labels) {
    int lead = 0;
    for (size_t row = 0; row < size(); ++row) {
      if (predicted_[row] == label) lead += labels_[row] == label ? 1 : -1;
    }
    if (lead >= 0) kept.push_back(label);
  }
  return kept;
}

size_t Confusions::errorsOf(std::span<const Label> answers) const {
  return rowsWhere(size(), [&](size_t row) { return answers[row] != labels_[row]; }).size();
}

bool Confusions::clearlyBeatenBy(std::span<const Label> answers) const {
  const Rows split = rowsWhere(size(), [&](size_t row) {
    return (answers[row] == labels_[row]) != (predicted_[row] == labels_[row]);
  });
  const double lead = static_cast<double>(errors()) - static_cast<double>(errorsOf(answers));
  return lead > kLeadBeyondChance * std::sqrt(split.size());
}

Matrix Confusions::rowsIn(const RecentRows& recent) const {
  Matrix rows(size(), recent.width());
  for (size_t row = 0; row < size(); ++row) recent.copyRow(ages_[row], rows[row]);
  return rows;
}

std::vector<std::pair<Label, Label>> Confusions::repeated(std::span<const Label> answers) const {
  std::map<std::pair<Label, Label>, size_t> counts;
  std::vector<std::pair<Label, Label>> pairs;
  for (size_t row = 0; row < size(); ++row) {
    const std::pair<Label, Label> pair = std::minmax(answers[row], labels_[row]);
    if (pair.first != pair.second && ++counts[pair] == kLeastMended) pairs.push_back(pair);
  }
  return pairs;
}

/// Most of the rows that got this answer have one other label, and they are a third of that
/// label's. Without the second part, a class would be blamed whenever only its lookalike comes.
bool Confusions::mostlyWrong(Label answer, std::span<const Label> answers) const {
  const Rows rows = rowsWhere(size(), [&](size_t row) { return answers[row] == answer; });
  return std::ranges::any_of(rowsByLabel(pick(labels_, rows)), [&](const auto& group) {
    const auto& [truth, own] = group;
    return truth != answer && own.size() >= kLeastMended && 2 * own.size() > rows.size() &&
           3 * std::ssize(own) >= std::ranges::count(labels_, truth);
  });
}

Confusions::Repair Confusions::repair(size_t classes) const {
  Repair repair{std::vector<Label>(classes), {}};
  std::iota(repair.renamed.begin(), repair.renamed.end(), 0);
  std::vector<Label> answers = predicted_;
  const auto errorsAfter = [&](const auto& pair) { return errorsOf(withSwap(answers, pair)); };
  for (auto pairs = repeated(answers); !pairs.empty(); pairs = repeated(answers)) {
    // Each of the two must have been taken for the other.
    std::erase_if(pairs, [&](const auto& pair) {
      const std::vector<Label> swapped = withSwap(answers, pair);
      return errorsOf(swapped) + kLeastMended > errorsOf(answers) ||
             mostlyWrong(pair.first, swapped) || mostlyWrong(pair.second, swapped) ||
             std::ranges::count(answers, pair.first) == 0 ||
             std::ranges::count(answers, pair.second) == 0;
    });
    if (pairs.empty()) break;
    const std::pair<Label, Label> best = std::ranges::min(pairs, {}, errorsAfter);
    answers = withSwap(answers, best);
    repair.renamed = withSwap(repair.renamed, best);
  }
  for (const Label answer : std::set(answers.begin(), answers.end())) {
    if (mostlyWrong(answer, answers)) repair.dropped.push_back(answer);
  }
  for (size_t row = 0; row < size(); ++row) {
    if (std::ranges::binary_search(repair.dropped, answers[row])) continue;
    ++repair.rows;
    if (answers[row] != labels_[row]) ++repair.errors;
  }
  repair.changes = answers != predicted_ || !repair.dropped.empty();
  return repair;
}

}  // namespace atlas
