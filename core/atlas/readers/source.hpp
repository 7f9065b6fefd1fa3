// Examples as they come out of people's files.
#pragma once

#include <cstdint>
#include <filesystem>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "atlas/input/table_columns.hpp"
#include "atlas/input/text_columns.hpp"

namespace atlas {

class Embedder;

struct Datum {
  std::vector<float> input;  ///< Empty if there was nothing to read.
  std::string label;         ///< Empty if it is missing, or not needed.
  std::string file;          ///< A picture's or a sound's own.
  uint64_t row = 0;          ///< In its file, counted from 0.
  uint64_t line = 0;         ///< In a text file, counted from 1.
  float weight = 1;
  std::string flaw{};               ///< Why it is blank, or why its answer may be poor.
  std::vector<std::string> kept{};  ///< The cells of `ReadOptions::keptColumns`, in a CSV file.

  bool blank() const { return input.empty(); }
  /// For a message.
  std::string place() const { return file.empty() ? "line " + std::to_string(line) : file; }
};

struct ReadOptions {
  bool labelled = true;           ///< False if labels are not needed.
  size_t inputSize = 0;           ///< Of the neuron, or 0 if there is none yet.
  std::optional<uint64_t> seed;   ///< Of the shuffle. Without one, rows keep their order.
  std::filesystem::path labels;   ///< A file of labels, one for each row.
  std::filesystem::path weights;  ///< The same for weights.

  std::string labelColumn;  ///< A name, a number from 0, "first" or "last".
  std::vector<std::string> ignoredColumns;
  std::vector<std::string> categoryColumns;
  std::vector<std::string> keptColumns;
  bool keepsEmptyRows = false;  ///< A line of empty cells, one for each column, is a row.
  std::optional<bool> header;
  Convention decimals = Convention::unknown;
  TableColumns columns;   ///< Those that the neuron remembers.
  bool table = false;     ///< Take gaps and categories, as only a table's neuron does.
  bool learning = false;  ///< Take note of new categories.
  bool live = false;      ///< Hand on the rows of a pipe as they come.

  bool digit = false;   ///< Prepare pictures with `digitFromImage`.
  size_t side = 0;      ///< What pictures are stretched to, or 0 for 28 in grey and 32 in colour.
  size_t channels = 0;  ///< 1 for grey, 3 for colour, or 0 for what the pictures have.

  /// "text", "images" or "audio" to pass the data through an embedder, or "auto" to do so if it is
  /// such.
  std::string items;
  std::string embedder;  ///< Or empty for the default.
  std::vector<std::string> textColumns;
  TextColumns knownText;  ///< Those that the neuron remembers.
};

/// One file or folder, read once from start to end. All its rows are equally long.
class DataSource {
 public:
  /// What the format itself says about the numbers.
  enum class Kind : uint8_t { numbers, grids, bytePixels, pictures, embedded };

  DataSource() = default;
  DataSource(const DataSource&) = delete;
  DataSource& operator=(const DataSource&) = delete;
  virtual ~DataSource() = default;

  virtual Kind kind() const = 0;
  virtual size_t inputSize() const = 0;
  /// How many of those a table's neuron has yet to add, such as the parts of a new column of dates.
  virtual size_t addedInputs() const { return 0; }
  /// Nothing at the end.
  virtual std::optional<Datum> next() = 0;
  /// False if `next` would have to wait for a live pipe.
  virtual bool ready() { return true; }
  /// For the neuron to remember, with the categories read so far. Empty if there is nothing to.
  virtual TableColumns columns() const { return {}; }
  virtual TextColumns textColumns() const { return {}; }
  /// What makes its rows, if they are `embedded`.
  virtual const Embedder* embedder() const { return nullptr; }
  /// About how much has been read, from 0 to 1, or 0 if that is unknown.
  virtual double share() const = 0;
  /// What the reader took for granted or left out, in words for its user.
  virtual std::vector<std::string> notes() const { return {}; }
};

/// Tells the format by the contents: IDX, NPY, CSV, a picture, a sound, or a folder of those. Any
/// other file named `.bin` is a CIFAR batch.
std::unique_ptr<DataSource> openSource(const std::filesystem::path& path,
                                       const ReadOptions& options);

}  // namespace atlas
