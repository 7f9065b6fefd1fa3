#pragma once

#include <functional>
#include <map>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "atlas/neuron/page.hpp"
#include "atlas/neuron/shared.hpp"

namespace atlas {

/// The label texts, in the order in which they first came.
class Labels {
 public:
  const std::vector<std::string>& texts() const { return texts_; }
  size_t size() const { return texts_.size(); }
  std::optional<Label> find(const std::string& text) const;
  /// Throws if the text is no label.
  Label at(const std::string& text) const;
  /// The label with this text, made if need be.
  Label add(const std::string& text);
  void rename(Label label, const std::string& text);

  /// Throws if the text cannot be a label.
  static void check(const std::string& text);
  /// Throws if a neuron cannot have that many.
  static void checkCount(size_t count);

 private:
  std::vector<std::string> texts_;
  std::map<std::string, Label> indices_;
};

/// All that has been learned: the pages, the labels they use, and which page is open.
struct Atlas {
  Settings settings;
  Labels labels;
  std::vector<Page> pages;
  size_t current = 0;
  SharedCovariance shared{};

  Page& page() { return pages[current]; }
  /// Opens a new page.
  void fork();
  /// The newest page that has the label.
  std::optional<size_t> pageWith(Label label) const;

  /// Whether the budget holds `entries` more. Every entry is counted as full, and a label that
  /// is on no page yet as having one.
  bool hasRoomFor(size_t entries) const;
  /// Whether it holds a new page with these labels, within the limit on pages.
  bool hasRoomForPage(std::span<const Label> wanted) const;
  /// Throws if a neuron cannot have that many.
  static void checkPageCount(size_t count);

  /// Drops the labels that are on no page and not in `waiting`, and renumbers the rest in both.
  void dropUnusedLabels(std::span<Label> waiting);

  void write(Writer& out) const;
  static Atlas read(Reader& in);
};

}  // namespace atlas
