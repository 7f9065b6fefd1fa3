#pragma once

#include <map>
#include <optional>
#include <string>
#include <vector>

#include "atlas/input/batch.hpp"

namespace atlas {

/// The label texts, in the order in which they first came.
class Labels {
 public:
  const std::vector<std::string>& texts() const { return texts_; }
  size_t size() const { return texts_.size(); }
  std::optional<Label> find(const std::string& text) const;
  /// Throws if the text is no label.
  Label at(const std::string& text) const;
  /// The label with this text, made if need be. Throws if the text cannot be a label.
  Label add(const std::string& text);
  void rename(Label label, const std::string& text);

  /// Throws if a neuron cannot have that many.
  static void checkCount(size_t count);

  void write(Writer& out) const;
  static Labels read(Reader& in);

 private:
  std::vector<std::string> texts_;
  std::map<std::string, Label> indices_;
};

}  // namespace atlas
