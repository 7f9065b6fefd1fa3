#pragma once

#include "commands.hpp"
#include "output.hpp"

namespace atlas::cli {

/// Files in memory, for a command that needs all their rows at once. Blank pictures are left out.
class WholeData {
 public:
  /// Reads the rest of the feed, which was opened with `options`.
  void add(const std::string& file, Feed& feed, const FeedOptions& options);

  ConstView inputs() const { return inputs_; }
  const std::vector<std::string>& labels() const { return labels_; }
  const std::vector<std::string>& kept(size_t row) const { return places_[row].kept; }
  /// Where the row is: its "file", its "row" unless it is a picture, and what is "kept".
  Json placeAsJson(size_t row, const FeedOptions& options) const;
  std::string placeAsCsv(size_t row) const;
  std::string placeInWords(size_t row, const FeedOptions& options) const;

 private:
  struct Place {
    std::string file;
    std::optional<uint64_t> row;
    std::vector<std::string> kept;
  };

  Matrix inputs_;
  std::vector<std::string> labels_;
  std::vector<Place> places_;
};

}  // namespace atlas::cli
