#include "atlas/readers/records.hpp"

#include <algorithm>
#include <utility>

#include "atlas/error.hpp"
#include "atlas/limits.hpp"

namespace atlas {
namespace {

constexpr std::string_view kByteOrderMark = "\xEF\xBB\xBF";
constexpr size_t kMostHeadRecords = 1000;
constexpr size_t kLeastHeadRecords = 32;
constexpr size_t kLeastHeadBytes = kMostLineBytes / 16;
constexpr size_t kMostCells = kMostInputs + 1024;

std::string_view trimmed(std::string_view cell) {
  if (cell.empty() || (cell.size() < 2 && cell.front() > ' ')) return cell;
  for (size_t before = 0; before != cell.size();) {
    before = cell.size();
    // With a space that does not break, one without width, and the mark of a file joined on.
    using namespace std::string_view_literals;
    for (const std::string_view blank :
         {" "sv, "\t"sv, "\xC2\xA0"sv, "\xE2\x80\x8B"sv, kByteOrderMark}) {
      if (cell.starts_with(blank)) cell.remove_prefix(blank.size());
      if (cell.ends_with(blank)) cell.remove_suffix(blank.size());
    }
  }
  return cell;
}

/// Cuts records off a text that may be only the start of the file.
class Cutter {
 public:
  Cutter(std::string_view text, bool whole, char delimiter, uint64_t line)
      : text_(text), whole_(whole), delimiter_(delimiter), line_(line) {}

  size_t used() const { return at_; }
  uint64_t line() const { return line_; }

  /// False if the text ends before the record surely does.
  bool cut(Record& record) {
    if (at_ == text_.size()) return false;
    record.cells.clear();
    record.line = line_;
    record.unclosedQuote = false;
    while (true) {
      record.cells.push_back(trimmed(cell(record)));
      if (record.cells.size() > kMostCells) {
        fail("line ", record.line, " has more columns than the limit of ", kMostInputs);
      }
      if (at_ == text_.size() || text_[at_] != delimiter_) break;
      ++at_;
    }
    if (!whole_ && at_ + 1 >= text_.size() && text_.substr(at_) != "\n") return false;
    at_ = std::min(at_ + (text_.substr(at_).starts_with("\r\n") ? 2 : 1), text_.size());
    ++line_;
    record.width = record.cells.size();
    while (!record.cells.empty() && record.cells.back().empty()) record.cells.pop_back();
    if (delimiter_ == ' ') record.width = record.cells.size();
    return true;
  }

 private:
  bool endsCell(size_t at) const {
    return at == text_.size() || text_[at] == delimiter_ || text_[at] == '\n' || text_[at] == '\r';
  }

  std::string_view cell(Record& record) {
    while (at_ < text_.size() && text_[at_] == ' ') ++at_;
    if (at_ < text_.size() && text_[at_] == '"' && delimiter_ != Records::kPlainLines) {
      if (const std::optional<std::string_view> inside = quoted()) return *inside;
      record.unclosedQuote = true;
    }
    const size_t start = at_;
    while (!endsCell(at_)) ++at_;
    return text_.substr(start, at_ - start);
  }

  std::optional<std::string_view> quoted() {
    size_t close = text_.find('"', at_ + 1);
    while (close < text_.size() - 1 && text_[close + 1] == '"') close = text_.find('"', close + 2);
    if (close == std::string_view::npos) {
      if (!whole_) at_ = text_.size();
      return std::nullopt;
    }
    size_t end = close + 1;
    while (!endsCell(end) && text_[end] == ' ') ++end;
    if (!endsCell(end)) return std::nullopt;
    const std::string_view inside = text_.substr(at_ + 1, close - at_ - 1);
    // Most files with tabs know no quoting, and their texts may start or end with a quote.
    const auto holds = [inside](char each) { return inside.find(each) != std::string_view::npos; };
    if (delimiter_ == '\t' && holds('\t') && holds('\n')) return std::nullopt;
    line_ += static_cast<uint64_t>(std::ranges::count(inside, '\n'));
    at_ = end;
    return inside;
  }

  std::string_view text_;
  bool whole_;
  char delimiter_;
  uint64_t line_;
  size_t at_ = 0;
};

}  // namespace

Records::Records(Input input) : input_(std::move(input)) {
  const std::string_view start = input_.peekArrived(256);
  if (start.starts_with("\xFF\xFE") || start.starts_with("\xFE\xFF")) {
    fail("line 1: the text is UTF-16: save the file as UTF-8");
  }
  if (start.find('\0') != std::string_view::npos) {
    fail("is neither UTF-8 text nor an IDX, NPY, PNG, JPEG or WebP file");
  }
  if (start.starts_with(kByteOrderMark)) input_.skip(kByteOrderMark.size());
}

bool Records::startsWithWords() {
  const std::string_view start = peekLines(1U << 16U);
  const auto isLetter = [](unsigned char each) { return each >= 'A'; };
  const auto isNumeral = [](char each) { return each >= '0' && each <= '9'; };
  return std::ranges::count_if(start, isLetter) > std::ranges::count_if(start, isNumeral);
}

std::string_view Records::peekLines(size_t size, size_t seen) {
  std::string_view text = input_.peekArrived(size);
  while (text.size() < size && !input_.ended() && text.find('\n', seen) == std::string_view::npos) {
    seen = input_.peek(text.size() + 1).size() - 1;
    text = input_.peekArrived(size);
  }
  ended_ = text.size() < size && input_.ended();
  // A pipe that was stopped may end in half a line, which could pass for a whole one.
  return ended_ && input_.stopped() ? text.substr(0, text.find_last_of("\r\n") + 1) : text;
}

std::vector<Record> Records::head(char delimiter) {
  for (size_t size = kLeastHeadBytes;; size *= 4) {
    const std::string_view text = peekLines(size);
    Cutter cutter(text, ended_, delimiter, line_);
    std::vector<Record> records;
    Record record;
    while (records.size() < kMostHeadRecords && cutter.cut(record)) {
      if (!record.cells.empty()) records.push_back(record);
    }
    openQuote_ = record.unclosedQuote ? record.line : 0;
    headBytes_ = text.size();
    if (records.size() >= kLeastHeadRecords || ended_ || text.size() < size) return records;
    if (size < kMostLineBytes) continue;
    if (records.empty() && openQuote_ == 0)
      fail("its first line is longer than the limit of 16 MB");
    return records;
  }
}

bool Records::awaitLongerHead() {
  const bool more = !ended_ && headBytes_ < kLeastHeadBytes;
  if (!more && openQuote_ != 0) fail("line ", openQuote_, ": a quote is not closed");
  if (more) peekLines(kLeastHeadBytes, headBytes_);
  return more;
}

bool Records::ready(bool blanks) {
  const std::string_view text = input_.peekArrived(reach_);
  const size_t start = blanks ? 0 : text.find_first_not_of(" \t\r\n,;|");
  return text.size() == reach_ || input_.ended() ||
         text.find('\n', start) != std::string_view::npos;
}

bool Records::next(char delimiter, Record& record, bool blanks) {
  for (size_t seen = 0;;) {
    const std::string_view text = peekLines(reach_, std::exchange(seen, 0));
    if (text.empty()) return false;
    Cutter cutter(text, ended_, delimiter, line_);
    if (cutter.cut(record)) {
      input_.skip(cutter.used());
      line_ = cutter.line();
      if (blanks || !record.cells.empty()) return true;
    } else if (text.size() < reach_) {
      seen = text.size();
    } else if (reach_ < kMostLineBytes) {
      reach_ = std::min(2 * reach_, kMostLineBytes);
    } else {
      fail("line ", line_, " is longer than the limit of 16 MB, or a quote is never closed");
    }
  }
}

}  // namespace atlas
