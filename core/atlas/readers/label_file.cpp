#include "atlas/readers/label_file.hpp"

#include <array>
#include <cctype>

#include "atlas/files/files.hpp"
#include "atlas/readers/cells.hpp"

namespace atlas {
namespace {

std::variant<ArrayFile, Records> openLabels(const std::filesystem::path& path) {
  Input input(path);
  if (!isArray(input.peek(16))) return Records(std::move(input));
  ArrayFile file(std::move(input));
  if (file.cols() > 1 && (file.header().shape.size() > 2 || file.header().text())) {
    fail("holds images, expected labels");
  }
  return file;
}

std::optional<std::string> nextItem(ArrayFile& file, bool weight) {
  const std::string_view row = file.nextRow();
  if (row.empty()) return std::nullopt;
  if (weight && file.cols() > 1) fail("holds several numbers a row, expected one weight");
  if (weight && !file.header().text()) {
    const double number = file.number(row);
    return std::isfinite(number) ? Cell(number).roundedText(17) : std::to_string(number);
  }
  if (file.cols() == 1) return file.label(row);
  size_t hot = 0;
  size_t marks = 0;
  for (size_t col = 0; col < file.cols(); ++col) {
    const double value = file.number(file.item(row, col));
    if (value == 0) continue;
    hot = col;
    marks += value == 1 ? 1 : 2;
  }
  if (marks != 1) fail("row ", file.rowsRead() - 1, " is neither one label nor a one-hot row");
  return std::to_string(hot);
}

/// Where the word last stands in the name with no letter beside it.
size_t findWord(const std::string& name, std::string_view word) {
  const auto letter = [&](size_t at) {
    return at < name.size() && std::isalpha(static_cast<uint8_t>(name[at])) != 0;
  };
  size_t at = name.rfind(word);
  while (at != std::string::npos && (letter(at - 1) || letter(at + word.size()))) {
    at = at == 0 ? std::string::npos : name.rfind(word, at - 1);
  }
  return at;
}

}  // namespace

LabelFile::LabelFile(const std::filesystem::path& path, bool holdsWeights)
    : path_(path),
      file_(about(path, [&] { return openLabels(path); })),
      holdsWeights_(holdsWeights) {}

std::optional<uint64_t> LabelFile::count() const {
  const auto* array = std::get_if<ArrayFile>(&file_);
  return array != nullptr ? std::optional(array->header().rows()) : std::nullopt;
}

std::optional<std::string> LabelFile::next() {
  return about(path_, [&] {
    auto* array = std::get_if<ArrayFile>(&file_);
    std::optional<std::string> item =
        array != nullptr ? nextItem(*array, holdsWeights_) : nextLine(std::get<Records>(file_));
    if (!item || holdsWeights_) return item;
    if (firstLabels_.size() < 1000) firstLabels_.push_back(*item);
    if (isMissingLabel(*item, firstLabels_)) item->clear();
    return item;
  });
}

std::optional<std::string> LabelFile::nextLine(Records& lines) {
  Record record;
  if (!lines.next(',', record)) return std::nullopt;
  const bool header = !started_ && labelRank(record[0]) > 0 && record[0].size() > 1;
  started_ = true;
  if (record.unclosedQuote) fail("line ", record.line, ": a quote is not closed");
  if (record.cells.size() > 1) {
    fail("line ", record.line, " has several values, expected one label: quote one with a comma");
  }
  if (header && !lines.next(',', record)) return std::nullopt;
  std::string label = labelIn(record[0]);
  const std::string_view fault = faultOfLabel(label);
  if (!fault.empty()) fail("line ", record.line, ": ", fault);
  return label;
}

std::filesystem::path labelsBeside(const std::filesystem::path& data) {
  constexpr auto kPairs = std::to_array<std::pair<std::string_view, std::string_view>>({
      {"images", "labels"},
      {"imgs", "labels"},
      {"embeddings", "labels"},
      {"features", "labels"},
      {"data", "labels"},
      {"X", "y"},
      {"X", "Y"},
      {"x", "y"},
  });
  const std::filesystem::path plain = data.extension() == ".gz" ? data.stem() : data.filename();
  const std::string ending = plain.extension() == ".npy" ? ".npy" : "";
  const std::string stem = (ending.empty() ? plain : plain.stem()).string();
  std::vector<std::string> stems;
  for (const auto& [ours, theirs] : kPairs) {
    const size_t at = findWord(stem, ours);
    if (at == std::string::npos) continue;
    std::string& other = stems.emplace_back(stem).replace(at, ours.size(), theirs);
    if (const size_t rank = other.find("idx3", at); rank != std::string::npos)
      other[rank + 3] = '1';
  }
  // Both words may change, as in "X_embeddings" and "y_labels".
  for (size_t i = stems.size(); i-- > 0;) {
    for (const auto& [ours, theirs] : kPairs) {
      const size_t at = findWord(stems[i], ours);
      if (at != std::string::npos)
        stems.push_back(std::string(stems[i]).replace(at, ours.size(), theirs));
    }
  }
  for (const char* joint : {"_", "-", "."}) stems.push_back(stem + joint + "labels");
  for (const std::string& other : stems) {
    for (const std::string& end : {ending, ending + ".gz", std::string(".txt")}) {
      const std::filesystem::path file = data.parent_path() / (other + end);
      if (std::error_code ignored; exists(file, ignored)) return file;
    }
  }
  throw FileError(data, "found no label file beside it: name one with --labels");
}

}  // namespace atlas
