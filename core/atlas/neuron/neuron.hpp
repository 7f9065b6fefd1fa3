#pragma once

#include <functional>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "atlas/error.hpp"
#include "atlas/format/bytes.hpp"
#include "atlas/input/table.hpp"
#include "atlas/input/table_columns.hpp"
#include "atlas/memory/chart.hpp"
#include "atlas/model/answer.hpp"
#include "atlas/model/entry.hpp"
#include "atlas/neuron/settings.hpp"
#include "atlas/neuron/summary.hpp"
#include "atlas/review/review.hpp"
#include "atlas/step.hpp"

namespace atlas {

struct Outcome;

struct LearnOptions {
  /// How many examples each row counts as, from 0 to a million. Empty for 1 each.
  ConstRow weights{};
  /// Learn at once on this page, whatever the rows look like. It stays open. `Neuron::pages()` asks
  /// for a new one with that number.
  std::optional<size_t> page{};
  /// With `Settings::precision`: the rows are a file of examples, and not traffic that the neuron
  /// was asked about. It tells that by itself in a lesson of 16 rows or more.
  bool rehearsal = false;
  /// For a table: the rows come from a `TableParser`, which has looked for counters already.
  bool parsed = false;
};

/// What to do about the classes that are too unlikely to matter. Guessing is up to twice as fast.
enum class Unlikely : uint8_t { guess, measure };

/// A classifier that keeps learning: learn, predict, explain, save.
///
/// Bad input throws `Error`. A call that throws, for that or any other reason, changes nothing.
/// Any number of threads may call the const functions at once. Copies share their memory until
/// they learn.
class Neuron {
 public:
  /// In place of a page's number: a new page, after any that the waiting examples open.
  static constexpr size_t kNewPage = SIZE_MAX;

  explicit Neuron(const Settings& settings);
  Neuron(const Neuron&) = default;
  Neuron(Neuron&&) noexcept = default;
  Neuron& operator=(const Neuron& other);
  Neuron& operator=(Neuron&&) noexcept = default;
  ~Neuron() = default;

  /// Learns one row per label, on the page of the world that the rows belong to.
  Step learn(ConstView inputs, std::span<const std::string> labels) {
    return learnWith(inputs, labels, {});
  }
  Step learnWith(ConstView inputs, std::span<const std::string> labels,
                 const LearnOptions& options);
  /// For `input: table`. The first lesson sets the columns, and later ones are matched by name.
  Step learn(const Table& table, std::span<const std::string> labels,
             const LearnOptions& options = {});
  /// Takes single lessons back, with the weights that they were given. A table's rows come from
  /// `rowsOf`. Throws unless the model still keeps every one of them as it came.
  void unlearn(ConstView inputs, std::span<const std::string> labels, ConstRow weights = {});
  /// For `input: text`, where a class has its own name as an example: those of the labels that
  /// still need that lesson, or have it under an old name.
  std::vector<std::string> unnamed(std::span<const std::string> labels) const;
  /// Gives them those lessons: the embedder's rows for `wordsOfLabel`. A new label starts a class.
  void learnNames(std::span<const std::string> labels, ConstView rows);
  /// Learns the examples that wait in the window. They vote meanwhile, so this is only needed to
  /// leave nothing but pages at the end of a stream. A patch layer that still waits for its first
  /// 1,000 images makes do with those it has, as it does when a page is named. A table's vote is
  /// tuned on all that it has learned.
  Step flush();
  /// Call when a run ends and a later one may go on with the stream. It is `flush`, except that
  /// examples which may be the start of another world or meaning still wait.
  Step pause();

  /// A table's rows as the functions below take them.
  Matrix rowsOf(const Table& table) const;
  std::vector<Answer> predict(ConstView inputs) const { return predictTop(inputs, SIZE_MAX); }
  /// With only the `top` best classes in each ranking. Among many classes that is faster, and takes
  /// far less memory.
  std::vector<Answer> predictTop(ConstView inputs, size_t top,
                                 Unlikely unlikely = Unlikely::guess) const;
  /// Keeps no answer: it calls take(row, answer), perhaps from several threads at once. Here the
  /// ranking is in the order of the labels.
  void predictEach(ConstView inputs, const std::function<void(size_t, Answer)>& take,
                   Unlikely unlikely = Unlikely::guess) const;
  /// The best labels alone, as indices into `labels()`. Faster than `predict`.
  std::vector<size_t> classify(ConstView inputs) const;
  /// How many of the rows `classify` gives their label.
  size_t countCorrect(ConstView inputs, std::span<const std::string> truths) const;
  Explanation explain(ConstRow input, const std::string& label) const;
  /// How much each input column of a table matters over all, in their order. The scores sum to 1.
  std::vector<ColumnScore> importances() const;
  /// Which `count` of the examples the input most resembles, the nearest first, as the neuron sees
  /// them. They need not have been learned.
  std::vector<size_t> nearest(ConstRow input, ConstView examples, size_t count) const;
  /// A chart's mean or directions as `explain` shows them: for drawings, as ink.
  Matrix decode(ConstView rows) const;

  /// A self-test, by neurons like this one that learn only these rows. See docs/algorithm.md.
  Review review(ConstView inputs, std::span<const std::string> labels,
                const ReviewOptions& options = {}) const;
  Review review(const Table& table, std::span<const std::string> labels,
                const ReviewOptions& options = {}) const;
  /// The rows of the pile that are most worth labelling next. It need not have learned anything.
  /// Empty rows and further copies of a row are never among them, so there may be fewer.
  std::vector<size_t> pickToLabel(ConstView pile, size_t count) const;
  std::vector<size_t> pickToLabel(const Table& pile, size_t count) const;
  /// The least probability at which an answer may be sure. Nothing while none can be.
  std::optional<float> sureLimit() const;
  /// False until it has a class, and while a patch layer waits for its first images.
  bool canAnswer() const;

  Bytes save(Encoding encoding = Encoding::exact) const;
  static Neuron load(std::span<const uint8_t> file);
  /// The same piece by piece, for a neuron too large to be in memory twice.
  void saveTo(const ByteSink& sink, Encoding encoding = Encoding::exact) const;
  static Neuron loadFrom(const ByteSource& file);
  uint64_t savedSize(Encoding encoding = Encoding::exact) const;

  /// A neuron with the same settings and patch layer, and no pages. It can be merged with this one.
  Neuron blank() const;
  /// Adds the other neuron's pages after this one's, or folds them into those of the same world.
  /// Both must be made of the same parts.
  void merge(const Neuron& other);
  /// Later pages move down by one, and labels that were on no other page go too.
  void forgetPage(size_t page);
  void forgetLabel(const std::string& label);
  void renameLabel(const std::string& from, const std::string& to);
  /// `from`'s examples become `into`'s, and its label goes. It may add pages.
  void joinLabels(const std::string& from, const std::string& into);

  /// For a reader of files: adds the names and categories that its `TableParser` has found.
  void addColumns(const TableColumns& columns);
  /// For one made without an embedder, since its first lesson was to choose. Throws if it has
  /// another.
  void setEmbedder(const std::string& embedder);
  /// Changes `Settings::familiarShare`. This is saved.
  void setFamiliarShare(float share);
  /// Changes `Settings::classWeight`. This is saved.
  void setClassWeight(const std::string& weights);
  /// Changes `Settings::precision`. This is saved. With 0, the evidence so far is dropped.
  void setPrecision(float precision);
  /// Scores every page and class from now on, with no shortcut. This is not saved.
  void setExhaustive(bool exhaustive) { exhaustive_ = exhaustive; }

  const Settings& settings() const { return settings_; }
  const std::vector<std::string>& labels() const { return labels_; }
  /// Valid until the neuron next changes. Empty unless it has learned a table.
  const TableColumns& columns() const;
  size_t pages() const;
  /// Valid until the neuron next changes. The open page also has the classes whose examples all
  /// still wait. Throws if the page does not have the label.
  const Entry& entry(size_t page, const std::string& label) const;
  /// Null if there is none, or while it waits for its first images.
  const PatchLayer* layer() const;
  /// Examples in the window, or held for the patch layer.
  size_t waiting() const;
  /// Whether it takes the order of the rows for their order in time.
  bool orderMatters() const;
  /// Means, directions, landmarks, the waiting examples, the layer and the shared covariance.
  size_t floats() const;
  /// The vote's weights by name, and those of pixels and photographs as fields.
  std::vector<TermWeight> termWeights() const;
  EvidenceTerms weights() const;
  Summary summary() const;

 private:
  struct State;
  struct Draft;

  Neuron(Settings settings, Draft draft);
  /// Makes it the neuron's state, or throws and leaves the old one.
  void commit(Draft next);
  /// Takes the inputs that `longer` has besides its own, with gaps there in all stored rows. It
  /// may throw half-way, so it is for a copy.
  void widen(const TableColumns& longer);
  void checkPage(size_t index) const;
  void checkRows(ConstView inputs) const;
  /// For an encoder that is not ready.
  Neuron provisional() const;
  /// Calls ask(predictor, first row, query) for each run of the rows, encoded, from any of the
  /// threads.
  template <typename Ask>
  void inPasses(ConstView inputs, const Ask& ask) const;
  void answerEach(ConstView inputs, size_t top, Unlikely unlikely,
                  const std::function<void(size_t, Answer)>& take) const;
  Outcome judge(ConstRow input, const Answer& answer) const;
  /// Notes in `next`, which has learned the rows, how this neuron would have answered them.
  void recordLesson(ConstView inputs, std::span<const std::string> labels, bool isFile,
                    Draft& next) const;
  void write(Writer& out) const;

  std::shared_ptr<const State> state_;
  Settings settings_;
  /// A copy from the state, so that references to it outlast a lesson.
  std::vector<std::string> labels_;
  bool exhaustive_ = false;
};

}  // namespace atlas
