#include "atlas/neuron/labels.hpp"

#include "atlas/error.hpp"
#include "atlas/format/reader.hpp"
#include "atlas/format/writer.hpp"
#include "atlas/input/cell_text.hpp"
#include "atlas/limits.hpp"
#include "atlas/text/unicode.hpp"

namespace atlas {
namespace {

constexpr size_t kMostNotesOnLabels = 5;

std::u32string looseKeyOf(const std::string& text) {
  std::u32string key = decomposed(text);
  if (key.ends_with(U'.')) key.pop_back();
  for (char32_t& character : key) character = lowered(character);
  return key;
}

void checkLabelText(const std::string& text) {
  if (text.empty()) fail("a label is missing: its text is empty");
  if (text.size() > kMostLabelBytes) fail("a label is longer than ", kMostLabelBytes, " bytes");
}

}  // namespace

std::optional<Label> Labels::find(const std::string& text) const {
  if (const auto found = indices_.find(text); found != indices_.end()) return found->second;
  const std::string canonical = canonicalText(text);
  for (auto [each, end] = alike_.equal_range(looseKeyOf(text)); each != end; ++each) {
    if (canonicalText(texts_[each->second]) == canonical) return each->second;
  }
  return std::nullopt;
}

Label Labels::at(const std::string& text) const {
  const std::optional<Label> label = find(text);
  if (!label) fail("the neuron knows no label \"", text, "\"");
  return *label;
}

Label Labels::add(const std::string& text) {
  const std::optional<Label> known = find(text);
  return known ? *known : append(text);
}

Label Labels::append(const std::string& text) {
  checkLabelText(text);
  const auto label = static_cast<Label>(size());
  texts_.push_back(text);
  indices_.emplace(text, label);
  alike_.emplace(looseKeyOf(text), label);
  return label;
}

std::vector<std::optional<Label>> Labels::merge(const Labels& other) {
  std::vector<std::optional<Label>> numbers;
  for (const std::string& text : other.texts_) {
    const std::optional<Label> ours = find(text);
    const bool same = ours && other.find(texts_[*ours]) == numbers.size();
    numbers.emplace_back(same ? *ours : append(text));
  }
  return numbers;
}

void Labels::rename(Label label, const std::string& text) {
  checkLabelText(text);
  if (find(text).value_or(label) != label) fail("the neuron already has a label \"", text, "\"");
  indices_.erase(texts_[label]);
  std::erase_if(alike_, [label](const auto& each) { return each.second == label; });
  indices_[texts_[label] = text] = label;
  alike_.emplace(looseKeyOf(text), label);
}

std::vector<std::string> Labels::notesSince(const Labels& before) const {
  size_t first = size();
  while (first > 0 && !before.indices_.contains(texts_[first - 1])) --first;
  std::vector<std::string> notes;
  for (size_t label = first; label < size() && notes.size() < kMostNotesOnLabels; ++label) {
    const std::string& text = texts_[label];
    const std::string& older = texts_[alike_.lower_bound(looseKeyOf(text))->second];
    // Letters may well be classes in both cases.
    const auto single = [](const std::string& each) { return charactersOf(each).size() == 1; };
    if (older == text || (single(text) && single(older))) continue;
    notes.push_back(quotedCell(text) + " and " + quotedCell(older) + " are different labels");
  }
  return notes;
}

void Labels::checkCount(size_t count) {
  if (count > kMostLabels) fail("a neuron holds at most ", kMostLabels, " labels, not ", count);
}

void Labels::write(Writer& out) const {
  out.u32(size());
  for (const std::string& text : texts_) out.text(text);
}

Labels Labels::read(Reader& in) {
  Labels labels;
  for (size_t count = in.count(kMostLabels), label = 0; label < count; ++label) {
    const std::string text = in.text();
    Reader::require(!labels.indices_.contains(text));
    labels.append(text);
  }
  return labels;
}

}  // namespace atlas
