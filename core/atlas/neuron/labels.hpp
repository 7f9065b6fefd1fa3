#pragma once

#include <map>
#include <optional>
#include <string>
#include <vector>

#include "atlas/input/batch.hpp"

namespace atlas {

/// The label texts, in the order in which they first came.
///
/// Texts that differ only in their Unicode form are one label, spelled as it first came. Release
/// 0.1.0 told them apart, so its files may hold both. Then each finds its own.
class Labels {
 public:
  const std::vector<std::string>& texts() const { return texts_; }
  size_t size() const { return texts_.size(); }
  std::optional<Label> find(const std::string& text) const;
  /// Throws if the text is no label.
  Label at(const std::string& text) const;
  /// The label with this text, made if need be. Throws if the text cannot be a label.
  Label add(const std::string& text);
  /// A further label, even if one has this text in another form.
  Label append(const std::string& text);
  /// Adds the other's labels, and returns what each is here. No two become one.
  std::vector<std::optional<Label>> merge(const Labels& other);
  void rename(Label label, const std::string& text);

  /// Names a few labels that have come since `before`, and that differ from an older one only in
  /// capitals or a last full stop. They may be slips.
  std::vector<std::string> notesSince(const Labels& before) const;

  /// Throws if a neuron cannot have that many.
  static void checkCount(size_t count);

  void write(Writer& out) const;
  static Labels read(Reader& in);

 private:
  std::vector<std::string> texts_;
  std::map<std::string, Label> indices_;
  /// By their texts without any of those three differences.
  std::multimap<std::u32string, Label> alike_;
};

}  // namespace atlas
