// A class of texts has its own name as one more example.
#include "atlas/neuron/class_names.hpp"

#include <algorithm>
#include <array>
#include <set>

#include "atlas/format/reader.hpp"
#include "atlas/format/writer.hpp"
#include "atlas/neuron/state.hpp"
#include "atlas/text/label_words.hpp"

namespace atlas {
namespace {

// Just under an example's, so that a user who gives these very words another label wins.
constexpr std::array kNameWeight{0.99F};

}  // namespace

void ClassNames::write(Writer& out) const {
  out.u32(lessons.size());
  for (const auto& [label, lesson] : lessons) {
    out.text(label);
    out.text(lesson.words);
    // Exact in every encoding, or the lesson would not be found again.
    for (const float number : lesson.row) out.f32(number);
  }
}

ClassNames ClassNames::read(Reader& in, size_t width) {
  ClassNames names;
  for (size_t left = in.count(kMostLabels); left > 0; --left) {
    Lesson& lesson = names.lessons[in.text()];
    lesson = {in.text(), {}};
    while (lesson.row.size() < width) lesson.row.push_back(in.f32());
  }
  return names;
}

std::vector<std::string> Neuron::unnamed(std::span<const std::string> labels) const {
  std::vector<std::string> due;
  if (settings_.input != "text") return due;
  std::set<std::string_view> seen;
  for (const std::string& given : labels) {
    if (!seen.insert(given).second) continue;
    const std::optional<Label> known = state_->labels->find(given);
    const std::string& label = known ? labels_[*known] : given;
    const auto found = state_->names->lessons.find(label);
    const bool has = found != state_->names->lessons.end();
    if (wordsOfLabel(label) != (has ? found->second.words : "")) due.push_back(label);
  }
  return due;
}

void Neuron::learnNames(std::span<const std::string> labels, ConstView rows) {
  checkRows(rows);
  checkOneLabelEach(rows, labels.size());
  Draft next(*state_);
  for (size_t i = 0; i < labels.size(); ++i) {
    const std::string words = wordsOfLabel(labels[i]);
    const bool worded = !words.empty() && !next.encoder->isEmpty(rows[i]);
    if (!worded && !next.labels->find(labels[i])) continue;
    const std::vector<Label> number = next.addLabels(labels.subspan(i, 1));
    const std::string label = next.labels->texts()[number[0]];
    if (worded) next.learn({rows.rowRange(i, 1), number, kNameWeight});
    // A class that has only its name would go with it.
    if (worded || next.examplesOf(number[0]) > 1) next.unlearnName(label, number[0]);
    if (worded) next.names.edit().lessons[label] = {words, {rows[i].begin(), rows[i].end()}};
  }
  commit(std::move(next));
}

uint64_t Neuron::Draft::examplesOf(Label label) const {
  auto count = static_cast<uint64_t>(std::ranges::count(model->waitingLabels(), label));
  for (size_t page = 0; page < model->pages(); ++page) {
    if (const Entry* entry = model->entry(page, label)) count += entry->examples();
  }
  return count;
}

void Neuron::Draft::unlearnName(const std::string& name, Label label) {
  const auto found = names->lessons.find(name);
  if (found == names->lessons.end()) return;
  const ConstView row = asConstView(found->second.row);
  // In a very large class it may have been absorbed, and then no longer matters.
  model->unlearn(Batch::like({row, std::span(&label, 1), kNameWeight}, encoder->encode(row)));
  names.edit().lessons.erase(name);
}

}  // namespace atlas
