#pragma once

#include <optional>

#include "atlas/format/reader.hpp"
#include "atlas/format/writer.hpp"
#include "atlas/math/rows.hpp"
#include "atlas/math/short_rows.hpp"

namespace atlas::embeddings {

/// A row that weighs less than this share of a usual one counts as no row, where it must either
/// count or not.
constexpr double kLeastTrust = 0.01;

/// Rows with a smaller cosine are not the same.
constexpr float kAlmostSame = 0.999F;
/// Whether two rows differ by no more than the rounding of one embedding could.
bool isSameRow(ShortRow one, ShortRow other);
/// Equal for equal rows, and nearly always for those that differ in the last bit of a few numbers.
uint32_t hashOf(ShortRow row);

/// The examples of one class, the oldest first. Each is a row as it came, of unit length or empty,
/// or the weighted mean of several that were absorbed to make room.
class KeptExamples {
 public:
  struct Note {
    double weight = 1;
    uint64_t lessons = 1;  ///< How often its rows were taught.
    uint64_t members = 1;  ///< How many distinct rows it is the mean of.
    uint64_t turn = 0;     ///< Orders the lessons that gave one row several labels.
    bool empty = false;

    double weightOfEach() const { return weight / static_cast<double>(members); }
  };

  explicit KeptExamples(size_t width) : rows_(width) {}

  size_t size() const { return notes_.size(); }
  const ShortRows& rows() const { return rows_; }
  const Note& note(size_t index) const { return notes_[index]; }
  std::span<const uint32_t> hashes() const { return hashes_; }
  /// The product of the row with each example.
  std::vector<float> similarities(ShortRow row) const;
  /// False for most rows that it does not keep, without reading the hashes.
  bool mayKeep(uint32_t hash) const { return (~filter_[wordOf(hash)] & bitsOf(hash)) == 0; }
  /// The place of that row as it came. `similarities` are its own, or empty to go by its hash.
  std::optional<size_t> find(ShortRow row, uint32_t hash, ConstRow similarities) const;
  KeptExamples select(const Rows& chosen) const;

  void reserve(size_t count);
  /// A row that it already keeps gains the weight, and becomes the latest.
  void add(ShortRow row, Note note);
  /// Returns how many lessons have gone, or nothing if it does not keep the row as it came.
  std::optional<uint64_t> remove(ShortRow row, double weight);
  /// Leaves the `latest` examples alone, and joins the most similar of the others until `count`
  /// are left in all. The weighted mean of all stays as it is.
  void absorb(size_t count, size_t latest);
  void setTurn(size_t index, uint64_t turn) { notes_[index].turn = turn; }

  /// Without the turns.
  void write(Writer& out) const;
  void read(Reader& in, size_t most);

 private:
  static constexpr size_t kFilterWords = 16;
  static size_t wordOf(uint32_t hash) { return hash % kFilterWords; }
  static uint64_t bitsOf(uint32_t hash) {
    return 1ULL << (hash >> 8U & 63U) | 1ULL << (hash >> 16U & 63U) | 1ULL << (hash >> 24U & 63U);
  }

  /// Of the row that was appended last.
  void noteLatest(Note note, uint32_t hash);
  void append(ShortRow row, Note note, uint32_t hash);
  void erase(size_t index);
  /// Each example becomes one with the example at its place in `lasts`.
  void join(const Rows& lasts);

  ShortRows rows_;
  std::vector<Note> notes_;
  std::vector<uint32_t> hashes_;
  std::array<uint64_t, kFilterWords> filter_{};  ///< A Bloom filter of the hashes.
};

}  // namespace atlas::embeddings
