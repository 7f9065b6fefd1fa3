#include "atlas/readers/source.hpp"

#include <algorithm>
#include <array>

#include "atlas/embedders/sound/header.hpp"
#include "atlas/files/files.hpp"
#include "atlas/limits.hpp"
#include "atlas/networks/embedder.hpp"
#include "atlas/readers/array.hpp"
#include "atlas/readers/cells.hpp"
#include "atlas/readers/cifar.hpp"
#include "atlas/readers/csv.hpp"
#include "atlas/readers/decode.hpp"
#include "atlas/readers/label_file.hpp"
#include "atlas/readers/picture_folder.hpp"
#include "atlas/readers/sound_file.hpp"
#include "atlas/readers/sound_folder.hpp"
#include "atlas/readers/text_layout.hpp"
#include "atlas/readers/text_source.hpp"

namespace atlas {
namespace {

/// Rows from one file, and a label or a weight for each from another.
class WithSideFile : public DataSource {
 public:
  enum class Holding : uint8_t { labels, weights };

  WithSideFile(std::unique_ptr<DataSource> rows, const std::filesystem::path& side,
               Holding holding = Holding::labels)
      : rows_(std::move(rows)),
        name_(side),
        side_(side, holding == Holding::weights),
        holding_(holding) {}

  Kind kind() const override { return rows_->kind(); }
  size_t inputSize() const override { return rows_->inputSize(); }
  size_t addedInputs() const override { return rows_->addedInputs(); }
  double share() const override { return rows_->share(); }
  TableColumns columns() const override { return rows_->columns(); }
  TextColumns textColumns() const override { return rows_->textColumns(); }
  const Embedder* embedder() const override { return rows_->embedder(); }

  std::vector<std::string> notes() const override {
    std::vector<std::string> notes = rows_->notes();
    if (kind() != Kind::bytePixels) notes.push_back(items() + " from " + name_.string());
    return notes;
  }

  void expect(uint64_t rows) const {
    if (const uint64_t count = side_.count().value_or(rows); count != rows) {
      fail("has ", rows, " rows, but ", name_.string(), " has ", count, " ", items());
    }
  }

  std::optional<Datum> next() override {
    std::optional<Datum> example = rows_->next();
    std::optional<std::string> item = side_.next();
    if (done_ == 0 && holding_ == Holding::weights && item &&
        lowerCase(*item).starts_with("weight")) {
      item = side_.next();  // A header.
    }
    if (example && !item)
      fail("has more rows than the ", done_, " ", items(), " of ", name_.string());
    if (!example && item) fail("has ", done_, " rows, but ", name_.string(), " has more ", items());
    if (example && item) attach(std::move(*item), *example);
    ++done_;
    return example;
  }

 private:
  std::string items() const { return holding_ == Holding::labels ? "labels" : "weights"; }

  void attach(std::string item, Datum& example) const {
    if (holding_ == Holding::labels) {
      example.label = std::move(item);
      return;
    }
    const double weight = numberIn(item, '.').value_or(-1);
    if (weight < 0 || weight > kLargestWeight) {
      throw FileError(name_, "row " + std::to_string(done_) + ": " + quotedCell(item) +
                                 " is not a weight from 0 to 1000000");
    }
    example.weight = static_cast<float>(weight);
  }

  std::unique_ptr<DataSource> rows_;
  std::filesystem::path name_;
  LabelFile side_;
  Holding holding_;
  uint64_t done_ = 0;
};

void refuseOtherFormats(std::string_view start) {
  constexpr auto kOthers = std::to_array<std::pair<std::string_view, std::string_view>>({
      {"PK\3\4", "is a zip archive: unzip an .npz or .zip file, and save a workbook as CSV"},
      {"\xD0\xCF\x11\xE0", "is an Excel workbook: save it as CSV"},
      {"RIFF", "is a video or a recording, expected data"},
      {"PAR1", "is a Parquet file: save it as CSV or NPY"},
  });
  if (start.empty()) fail("is empty");
  if (isPicture(start)) return;
  // Of any version. Its high bytes are zeros, which no text has.
  if (start.starts_with("ATLS") && start.size() > 7 && start[7] == 0)
    fail("is a neuron, expected data");
  for (const auto& [signature, cause] : kOthers) {
    if (start.starts_with(signature)) fail(cause);
  }
  refuseUnreadKind(start);
}

/// Gives an array the options that the neuron's first file was read with.
void recallColumns(size_t width, ReadOptions& options) {
  if (!options.labelColumn.empty() || !options.ignoredColumns.empty()) return;
  const bool labelled = options.labelled && options.labels.empty();
  const std::optional<ColumnMatch> match = options.columns.matchByPosition(width, labelled);
  if (!match || width == options.inputSize) return;
  if (labelled && match->label) options.labelColumn = std::to_string(*match->label);
  for (size_t col = 0; col < width; ++col) {
    if (!std::ranges::binary_search(match->inputs, col))
      options.ignoredColumns.push_back(std::to_string(col));
  }
}

/// A table, or sentences.
std::unique_ptr<DataSource> openRecords(const std::filesystem::path& path, Records records,
                                        const ReadOptions& options) {
  const bool named = !options.textColumns.empty();
  const bool guessed =
      options.items == "auto" &&
      (named || holdsSentences(records, path, options) ||
       (Embedder::inputOf(options.embedder) == "text" && records.startsWithWords()));
  if (guessed || options.items == "text") return openTexts(path, std::move(records), options);
  if (named) fail("--text-column only applies to the input text");
  return openCsv(std::move(records), options);
}

std::unique_ptr<DataSource> openFile(const std::filesystem::path& path, ReadOptions options) {
  Input input(path, options.live);
  const std::string start(input.peekArrived(kSignatureBytes));
  if (options.items == "audio" || isSound(start) || namedAsSound(path))
    return openSound(path, std::move(input), options);
  refuseOtherFormats(start);
  if (isPicture(start) || namedAsPicture(path)) {
    if (options.labelled) fail("is one picture, expected a folder with one folder for each class");
    return openPicture(path, std::move(input), options);
  }
  if (options.items == "images") fail("is not a picture, but the neuron takes images");
  if (!isArray(start)) {
    if (path.extension() == ".bin") return openCifar(path, options);  // It has no signature.
    options.labelled &= options.labels.empty();
    auto rows = openRecords(path, Records(std::move(input)), options);
    if (options.labels.empty()) return rows;
    return std::make_unique<WithSideFile>(std::move(rows), options.labels);
  }
  ArrayFile array(std::move(input));
  recallColumns(array.cols(), options);
  const uint64_t count = array.header().rows();
  std::unique_ptr<DataSource> rows = openArray(std::move(array), options);
  if (!options.labelled || !options.labelColumn.empty()) return rows;
  auto both = std::make_unique<WithSideFile>(
      std::move(rows), options.labels.empty() ? labelsBeside(path) : options.labels);
  both->expect(count);
  return both;
}

std::unique_ptr<DataSource> openFolder(const std::filesystem::path& path,
                                       const ReadOptions& options) {
  if (!options.labels.empty())
    fail("is a folder, whose labels are its folders' names: no --labels");
  return holdsSounds(path, options) ? openSoundFolder(path, options)
                                    : openPictureFolder(path, options);
}

}  // namespace

std::unique_ptr<DataSource> openSource(const std::filesystem::path& path,
                                       const ReadOptions& options) {
  return about(path, [&] {
    std::error_code ignored;
    auto source = is_directory(path, ignored) ? openFolder(path, options) : openFile(path, options);
    const bool embedded = source->kind() == DataSource::Kind::embedded;
    if (!embedded && !options.items.empty() && options.items != "auto") {
      fail("holds ", source->kind() == DataSource::Kind::pictures ? "pictures" : "numbers",
           ", but the neuron takes ", options.items);
    }
    if (source->inputSize() > kMostInputs) {
      fail("a row has ", source->inputSize(), " numbers, more than the limit of ", kMostInputs);
    }
    if (options.inputSize != 0 &&
        source->inputSize() != options.inputSize + source->addedInputs()) {
      fail("a row has ", source->inputSize(), " numbers, but the neuron takes ", options.inputSize);
    }
    const bool resized = options.inputSize == 0 && (options.side != 0 || options.channels != 0);
    if (embedded && (resized || options.digit))
      fail("--side, --channels and --digit do not apply to text, images or audio");
    if (resized && source->kind() != DataSource::Kind::pictures)
      fail("--side and --channels do not apply to rows of numbers, only to pictures");
    if (options.weights.empty()) return source;
    if (is_directory(path, ignored)) fail("holds files, which have no rows to give weights to");
    source = std::make_unique<WithSideFile>(std::move(source), options.weights,
                                            WithSideFile::Holding::weights);
    return source;
  });
}

}  // namespace atlas
