#pragma once

#include <deque>
#include <exception>
#include <functional>
#include <span>
#include <unordered_set>

#include "atlas/math/random.hpp"
#include "atlas/readers/units.hpp"

namespace atlas {

struct FeedOptions : ReadOptions {
  size_t bufferBytes = 512'000'000;
  std::optional<Units> units;  ///< Found from the rows in the first buffer, if not given.
  Origin origin;               ///< Of the neuron, or of the kind of input that was asked for.
  std::string input;           ///< The kind of the neuron, if there is one.
};

/// A file of any size as batches in the neuron's units, read once.
///
/// Rows wait in a buffer. With a seed, each new row takes the place of a random one, which goes
/// out; so a file that fits is shuffled whole, and a larger one within about the buffer's reach.
class Feed {
 public:
  /// Fills the buffer. `onRead` is called now and then meanwhile, with the share that is done.
  Feed(const std::filesystem::path& path, const FeedOptions& options,
       const std::function<void(double)>& onRead = {});

  size_t inputSize() const { return source_->inputSize(); }
  /// The kind of input that the first rows look like, whatever the options say of their units.
  std::string likelyInput() const;
  bool holdsPixels() const { return units_ != Units::asIs; }
  const RowSurvey& survey() const { return sample_; }
  TableColumns columns() const { return source_->columns(); }
  TextColumns textColumns() const { return source_->textColumns(); }
  /// Null unless the rows are an embedder's.
  const Embedder* embedder() const { return source_->embedder(); }
  /// Refuses gaps and categories from now on, once it is clear that the rows are not a table's.
  void expectNumbers() { options_.table = false; }

  /// True while a live pipe has no row to give.
  bool paused() { return options_.live && buffer_.empty() && !ended_ && !source_->ready(); }
  /// Up to `count` examples, and none at the end. At a pause it returns those that it has.
  /// A pipe's rows may never come again, so in a lesson a fault is thrown after the rows before it.
  std::vector<Datum> next(size_t count);
  /// About how many of all rows have gone out, from 0 to 1, or 0 if that is unknown.
  double share() const;
  /// How the file was read, in one line, or nothing if there is nothing to say.
  std::string note() const;

 private:
  std::optional<Datum> nextOfSource();
  void endAtFault();
  bool readOne();
  void fill(size_t capacity, const std::function<void(double)>& onRead);

  std::filesystem::path path_;
  FeedOptions options_;
  std::unique_ptr<DataSource> source_;
  std::optional<Random> random_;
  std::deque<Datum> buffer_;
  std::unordered_set<std::string> labels_;
  RowSurvey sample_;
  Units units_ = Units::asIs;
  bool ended_ = false;
  uint64_t read_ = 0;
  uint64_t unlabelled_ = 0;
  std::exception_ptr fault_;
};

// Of those that are not blank.
Matrix inputsOf(std::span<const Datum> examples);
std::vector<float> weightsOf(std::span<const Datum> examples);
std::vector<std::string> labelsOf(std::span<const Datum> examples);

}  // namespace atlas
