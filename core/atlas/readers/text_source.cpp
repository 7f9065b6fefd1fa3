#include "atlas/readers/text_source.hpp"

#include <deque>

#include "atlas/embedders/language.hpp"
#include "atlas/embedders/texts.hpp"
#include "atlas/input/embedded_rows.hpp"
#include "atlas/networks/embedder.hpp"
#include "atlas/readers/cells.hpp"
#include "atlas/readers/text_layout.hpp"

namespace atlas {
namespace {

// Among this many, most texts find others of their length to share a pass with.
constexpr size_t kTextsAtOnce = 1024;

class TextSource : public DataSource {
 public:
  TextSource(const std::filesystem::path& file, Records records, const ReadOptions& options)
      : records_(std::move(records)),
        layout_(findTextLayout(records_, file, options)),
        labelled_(options.labelled),
        live_(options.live) {
    for (const Record& row : layout_.shape.sample)
      firstLabels_.emplace_back(row[layout_.label.value_or(0)]);
    layout_.shape.sample.clear();
    for (const std::string& name : options.keptColumns)
      kept_.push_back(findColumn(name, layout_.shape.names));
    // A file is judged by all its texts, since it may be sorted by language.
    const bool choosing = options.embedder.empty();
    readAhead(choosing ? kMostTextsToChooseBy : 1);
    if (fault_ && waiting_.empty()) std::rethrow_exception(fault_);
    embedder_ = choosing ? &Embedder::forTexts(std::vector(texts_.begin(), texts_.end()))
                         : &Embedder::open(options.embedder, "text");
  }

  Kind kind() const override { return Kind::embedded; }
  size_t inputSize() const override { return embedder_->recipe().size; }
  const Embedder* embedder() const override { return embedder_; }
  TextColumns textColumns() const override { return layout_.columns(); }
  bool ready() override { return !waiting_.empty() || fault_ || records_.ready(true); }

  double share() const override {
    return records_.share() * static_cast<double>(rows_ - waiting_.size()) /
           static_cast<double>(std::max<uint64_t>(rows_, 1));
  }

  std::vector<std::string> notes() const override {
    std::vector<std::string> notes;
    for (const size_t col : width() > 1 ? layout_.texts : Rows())
      notes.push_back("texts from " + nameOf(col));
    if (labelled_) notes.push_back("labels from " + nameOf(layout_.label.value_or(0)));
    if (foreign_ > 0) notes.push_back(foreignNote(foreign_));
    return notes;
  }

  std::optional<Datum> next() override {
    if (waiting_.size() == texts_.size()) embedSome();
    if (waiting_.empty() && fault_) std::rethrow_exception(std::exchange(fault_, nullptr));
    if (waiting_.empty()) return std::nullopt;
    Datum example = std::move(waiting_.front());
    waiting_.pop_front();
    return example;
  }

 private:
  static constexpr size_t kMostTextsToChooseBy = 100'000;

  size_t width() const { return layout_.shape.names.size(); }
  std::string nameOf(size_t col) const { return columnName(layout_.shape.names[col], col); }

  /// A fault waits until the rows before it have gone out, which in a pipe may never come again.
  void readAhead(size_t count) {
    try {
      while (!fault_ && texts_.size() < count &&
             (texts_.empty() || !live_ || records_.ready(true)) &&
             records_.next(layout_.shape.delimiter, record_, true)) {
        // Among columns, a line without even a delimiter is no row.
        const bool blank = record_.cells.empty() && record_.width < std::min<size_t>(width(), 2);
        if (blank || record_.line <= layout_.shape.headerLine) continue;
        if (width() == 1 || !layout_.shape.repeatsHeader(record_)) readRow();
      }
    } catch (const Error&) {
      fault_ = std::current_exception();
    }
  }

  void readRow() {
    if (record_.cells.size() > width()) {
      fail("line ", record_.line, " has ", record_.cells.size(), " values, expected ", width(),
           ": a text that holds the separator needs quotes around it");
    }
    std::string text;
    for (const size_t col : layout_.texts)
      text += (text.empty() ? "" : "\n") + textIn(record_[col]);
    if (!isUtf8(text)) fail("line ", record_.line, " is not UTF-8 text: save the file as UTF-8");
    if (text.size() > kMostTextBytes)
      fail("line ", record_.line, " is longer than the limit of 1 MB");
    Datum example{{}, {}, {}, rows_, record_.line};
    for (const size_t col : kept_) example.kept.push_back(textIn(record_[col]));
    if (labelled_) example.label = labelIn(record_[layout_.label.value_or(0)]);
    if (isMissingLabel(example.label, firstLabels_)) example.label.clear();
    if (const auto fault = faultOfLabel(example.label); !example.label.empty() && !fault.empty())
      fail("line ", record_.line, ": ", fault);
    if (labelled_ && example.label.empty()) text.clear();  // It will be left out.
    ++rows_;
    waiting_.push_back(std::move(example));
    texts_.push_back(std::move(text));
  }

  void embedSome() {
    readAhead(kTextsAtOnce);
    const auto end = texts_.begin() + static_cast<ptrdiff_t>(std::min(texts_.size(), kTextsAtOnce));
    const Matrix rows = embedder_->embed(std::vector(texts_.begin(), end));
    texts_.erase(texts_.begin(), end);
    for (size_t i = 0; i < rows.rows(); ++i) {
      Datum& example = waiting_[i];
      const bool foreign = isForeignRow(rows[i]);
      foreign_ += foreign ? 1 : 0;
      if (squaredNorm(rows[i]) > 0) example.input.assign(rows[i].begin(), rows[i].end());
      example.flaw = example.blank() ? "the text is empty" : foreign ? "not English" : "";
    }
  }

  Records records_;
  TextLayout layout_;
  Rows kept_;
  bool labelled_;
  bool live_;
  const Embedder* embedder_ = nullptr;
  Record record_;
  std::vector<std::string> firstLabels_;
  std::deque<Datum> waiting_;
  std::deque<std::string> texts_;  ///< Of those at the end of `waiting_` that have no row yet.
  std::exception_ptr fault_;
  uint64_t rows_ = 0;
  uint64_t foreign_ = 0;
};

}  // namespace

std::unique_ptr<DataSource> openTexts(const std::filesystem::path& file, Records records,
                                      const ReadOptions& options) {
  return std::make_unique<TextSource>(file, std::move(records), options);
}

}  // namespace atlas
