#include "atlas/neuron/labels.hpp"

#include "atlas/error.hpp"
#include "atlas/format/reader.hpp"
#include "atlas/format/writer.hpp"
#include "atlas/limits.hpp"

namespace atlas {
namespace {

void checkLabelText(const std::string& text) {
  if (text.empty()) fail("a label is missing: its text is empty");
  if (text.size() > kMostLabelBytes) fail("a label is longer than ", kMostLabelBytes, " bytes");
}

}  // namespace

std::optional<Label> Labels::find(const std::string& text) const {
  const auto found = indices_.find(text);
  return found == indices_.end() ? std::nullopt : std::optional(found->second);
}

Label Labels::at(const std::string& text) const {
  const std::optional<Label> label = find(text);
  if (!label) fail("the neuron knows no label \"", text, "\"");
  return *label;
}

Label Labels::add(const std::string& text) {
  checkLabelText(text);
  const auto [place, added] = indices_.try_emplace(text, static_cast<Label>(size()));
  if (added) texts_.push_back(text);
  return place->second;
}

void Labels::rename(Label label, const std::string& text) {
  checkLabelText(text);
  if (find(text).value_or(label) != label) fail("the neuron already has a label \"", text, "\"");
  indices_.erase(texts_[label]);
  indices_[texts_[label] = text] = label;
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
    Reader::require(labels.add(in.text()) == label);
  }
  return labels;
}

}  // namespace atlas
