#include "atlas/readers/feed.hpp"

#include <algorithm>

#include "atlas/files/files.hpp"
#include "atlas/input/cell_text.hpp"
#include "atlas/limits.hpp"
#include "atlas/math/kernels.hpp"
#include "atlas/networks/embedder.hpp"
#include "atlas/neuron/input_choice.hpp"
#include "atlas/neuron/input_kinds.hpp"
#include "atlas/pictures/picture.hpp"
#include "atlas/readers/raw_file.hpp"

namespace atlas {
namespace {

bool surelyPixels(DataSource::Kind kind) {
  return kind == DataSource::Kind::bytePixels || kind == DataSource::Kind::pictures;
}

/// Whether the first rows must tell what the numbers are.
bool needsSurvey(DataSource::Kind kind) {
  return !surelyPixels(kind) && kind != DataSource::Kind::embedded;
}

void checkNumbers(const Datum& example) {
  if (allWithin(example.input, kLargestInput)) return;
  fail(example.line > 0 ? "line " : "row ", example.line > 0 ? example.line : example.row,
       " has a gap or a text among its numbers: mend it, or give --input table");
}

/// Pictures can be stretched to any size, so a fitting size does not show that they are meant.
void checkKind(DataSource::Kind kind, const RowSurvey& sample, const FeedOptions& options) {
  if (options.input.empty() || options.origin.kind != Origin::Kind::numbers) return;
  const bool bytes = sample.looksLikePixels() && sample.whole && sample.columns.highest() > 128;
  const bool pixels = bytes || (kind == DataSource::Kind::grids && sample.looksLikePixels());
  if (kind == DataSource::Kind::pictures ||
      (kind == DataSource::Kind::bytePixels && options.input != "features") ||
      (pixels && options.input == "embeddings" && !options.units)) {
    fail("holds pictures, but the neuron has learned ", inputKind(options.input).called);
  }
}

}  // namespace

Feed::Feed(const std::filesystem::path& path, const FeedOptions& options,
           const std::function<void(double)>& onRead)
    : path_(path), options_(options), source_(openSource(path, options)) {
  const DataSource::Kind kind = source_->kind();
  if (options.seed && kind != DataSource::Kind::pictures) random_.emplace(*options.seed, 1);
  const size_t rowBytes = sizeof(Datum) + sizeof(float) * inputSize() + 16;
  const size_t capacity = random_ || needsSurvey(kind) ? options.bufferBytes / rowBytes : 1;
  about(path_, [&] {
    fill(std::max<size_t>(capacity, 1), onRead);
    if (kind == DataSource::Kind::embedded) return;
    checkKind(kind, sample_, options);
    const bool given = options.units && !surelyPixels(kind);
    units_ = given ? *options.units : findUnits(kind, sample_, options.origin);
  });
}

void Feed::fill(size_t capacity, const std::function<void(double)>& onRead) {
  while (buffer_.size() < capacity && readOne()) {
    if (needsSurvey(source_->kind())) sample_.add(buffer_.back().input);
    if (options_.live && !source_->ready()) break;
    if (onRead && read_ % 256 == 0) {
      onRead(
          std::max(source_->share(), static_cast<double>(read_) / static_cast<double>(capacity)));
    }
  }
  if (buffer_.empty() && fault_) std::rethrow_exception(fault_);
  if (buffer_.empty()) fail("holds no rows", unlabelled_ > 0 ? " with a label" : "");
}

/// For a `catch` block.
void Feed::endAtFault() {
  if (!options_.learning || !isPipe(path_)) throw;
  if (!fault_) fault_ = std::current_exception();
  ended_ = true;
}

std::optional<Datum> Feed::nextOfSource() {
  try {
    std::optional<Datum> example;
    while ((example = source_->next()) && options_.labelled && example->label.empty())
      ++unlabelled_;
    return example;
  } catch (const Error&) {
    if (!isStoppedPipe(path_)) endAtFault();  // A stopped one may end anywhere.
    return std::nullopt;
  }
}

bool Feed::readOne() {
  if (ended_) return false;
  std::optional<Datum> example = nextOfSource();
  if (!example) {
    ended_ = true;
    for (size_t left = buffer_.size(); random_ && left > 1; --left) {
      std::swap(buffer_[left - 1], buffer_[random_->below(left)]);
    }
    return false;
  }
  if (labels_.insert(example->label).second && labels_.size() > kMostLabels) {
    fail("has more labels than the limit of ", kMostLabels);
  }
  buffer_.push_back(std::move(*example));
  ++read_;
  return true;
}

std::string Feed::likelyInput() const {
  const DataSource::Kind kind = source_->kind();
  if (kind == DataSource::Kind::embedded) return embedder()->recipe().input;
  const std::optional<Square> square = Square::of(inputSize());
  const bool colour = kind == DataSource::Kind::pictures && square && square->channels == 3;
  if (colour && inputSize() > kPatchSize) return "photographs";
  return findUnits(kind, sample_, {}) == Units::asIs ? inputFor(sample_) : "pixels";
}

std::vector<Datum> Feed::next(size_t count) {
  return about(path_, [&] {
    std::vector<Datum> examples;
    while (examples.size() < count && (examples.empty() || !paused())) {
      const bool wanted = !options_.live || buffer_.empty();
      if (wanted && readOne() && random_)
        std::swap(buffer_.front(), buffer_[random_->below(buffer_.size())]);
      if (buffer_.empty()) break;
      try {
        if (!options_.table && !surelyPixels(source_->kind())) checkNumbers(buffer_.front());
        convert(buffer_.front(), units_);
        examples.push_back(std::move(buffer_.front()));
      } catch (const Error&) {
        endAtFault();
      }
      buffer_.pop_front();
    }
    if (examples.empty() && fault_) std::rethrow_exception(fault_);
    return examples;
  });
}

double Feed::share() const {
  const double out = static_cast<double>(read_ - buffer_.size()) / static_cast<double>(read_);
  return out * (ended_ ? 1 : source_->share());
}

std::string Feed::note() const {
  std::vector<std::string> notes = source_->notes();
  if (unlabelled_ > 0) notes.push_back(unlabelledNote(unlabelled_));
  if (needsSurvey(source_->kind())) {
    const char* columns = inputSize() == 1 ? " column" : " columns";
    const char* features = options_.table ? columns : " features";
    const char* pixels = units_ == Units::toOne ? " pixels from 0 to 1" : " pixels from 0 to 255";
    notes.push_back(std::to_string(inputSize()) + (units_ == Units::asIs ? features : pixels));
  }
  std::string line;
  for (const std::string& note : notes)
    line += (line.empty() ? path_.string() + ": " : "; ") + note;
  return line;
}

Matrix inputsOf(std::span<const Datum> examples) {
  Matrix inputs;
  for (const Datum& example : examples) {
    if (!example.blank()) inputs.append(asConstView(example.input));
  }
  return inputs;
}

std::vector<float> weightsOf(std::span<const Datum> examples) {
  std::vector<float> weights;
  for (const Datum& example : examples) {
    if (!example.blank()) weights.push_back(example.weight);
  }
  return weights;
}

std::vector<std::string> labelsOf(std::span<const Datum> examples) {
  std::vector<std::string> labels;
  for (const Datum& example : examples) {
    if (!example.blank()) labels.push_back(example.label);
  }
  return labels;
}

}  // namespace atlas
