#include "cli/bench/custom.hpp"

#include <map>

#include "atlas/error.hpp"
#include "atlas/neuron/input_kinds.hpp"
#include "atlas/readers/feed.hpp"
#include "atlas/readers/idx.hpp"
#include "atlas/readers/input.hpp"

namespace atlas::cli {
namespace {

/// Reads all the files of one stream, with the same units and class numbers.
class TaskReader {
 public:
  explicit TaskReader(const std::string& input) {
    if (!input.empty()) options_.origin = inputKind(input).origin();
  }

  const Options& rows() const { return rows_; }

  SharedDataset read(const std::string& path) {
    const bool bytes = Input(path).peek(3) == std::string_view("\0\0\x08", 3);
    if (firstPath_.empty()) {
      firstPath_ = path;
      bytes_ = bytes;
    }
    if (bytes != bytes_) fail(path, ": is another kind of file than ", firstPath_);
    auto data = std::make_shared<const Dataset>(bytes ? readIdx(path) : readNumbers(path));
    if (inputSize_ == 0) inputSize_ = data->inputSize();
    if (data->inputSize() != inputSize_) {
      fail(path, bytes ? ": its images have " : ": its rows have ", data->inputSize(),
           bytes ? " pixels" : " numbers", ", expected ", inputSize_, " as in ", firstPath_);
    }
    return data;
  }

 private:
  Dataset readNumbers(const std::string& path) {
    Feed feed(path, options_);
    if (inputSize_ == 0) {
      options_.origin.kind = feed.holdsPixels() ? Origin::Kind::pixels : Origin::Kind::numbers;
      if (!feed.holdsPixels()) rows_.sample = feed.survey().columns;
      if (!feed.holdsPixels() && feed.survey().looksLikeEmbeddings()) rows_.input = "embeddings";
    }
    const std::vector<Datum> all = feed.next(SIZE_MAX);
    Dataset data{1, feed.inputSize(), {}, {}, inputsOf(all)};
    for (const std::string& label : labelsOf(all)) {
      data.labels.push_back(classes_.try_emplace(label, classes_.size()).first->second);
    }
    return data;
  }

  FeedOptions options_;
  Options rows_;
  std::string firstPath_;
  bool bytes_ = false;
  size_t inputSize_ = 0;
  std::map<std::string, int> classes_;
};

}  // namespace

CustomData readCustom(const std::vector<std::string>& training,
                      const std::vector<std::string>& tests, bool validation,
                      const std::string& input) {
  if (training.empty()) fail("custom needs --train, with one file for each task");
  if (validation && !tests.empty()) fail("--test does not apply with --validation");
  if (!validation && tests.size() != training.size()) {
    fail("--test names ", tests.size(), " files for ", training.size(),
         " of --train; expected one for each task, or --validation");
  }
  TaskReader reader(input);
  std::vector<Data> tasks;
  for (size_t t = 0; t < training.size(); ++t) {
    const SharedDataset data = reader.read(training[t]);
    tasks.push_back(validation ? holdOut(*data) : Data{data, reader.read(tests[t])});
  }
  return {std::move(tasks), reader.rows()};
}

}  // namespace atlas::cli
