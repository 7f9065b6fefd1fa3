#pragma once

#include <map>

#include "atlas/math/signature.hpp"
#include "atlas/model/place.hpp"
#include "atlas/values/copy_on_write.hpp"

namespace atlas {

/// That one row was given one label.
struct TaughtRow {
  Signature signature = 0;
  float weight = 0;
  uint32_t time = 0;  ///< In rows learned. It may wrap around, which can only misjudge a tie.
  Label label = 0;
  uint8_t surprise = 0;  ///< The higher, the longer it is remembered.
};

/// Taught rows, for looking up.
class TaughtIndex {
 public:
  explicit TaughtIndex(std::vector<TaughtRow> rows);

  /// Appends those that match.
  void find(Signature signature, std::vector<TaughtRow>& found) const;

 private:
  std::vector<TaughtRow> sorted_;
};

/// How much a class has been taught.
struct ClassTotal {
  double weight = 0;
  double distinctRows = 0;

  double meanWeight() const { return distinctRows > 0 ? weight / distinctRows : 1; }
};

/// Which rows a model was taught, for one that keeps only a summary of them, in which a single row
/// is outvoted. It cannot afford to test each row, so it remembers them whether or not they were
/// corrections: for each entry the latest, and the most surprising of the older ones. Rows of other
/// classes and worlds therefore push none out. Copying it is cheap.
class TaughtRows {
 public:
  explicit TaughtRows(size_t mostPerEntry) : mostPerEntry_(mostPerEntry) {}

  uint32_t clock() const { return clock_; }
  const TaughtIndex& index() const;
  /// One for each of that many classes.
  std::vector<ClassTotal> totals(size_t classes) const;

  /// `surprises` are in standard deviations, one for each row.
  void add(size_t page, const Batch& batch, ConstRow surprises);
  void move(const Moves& moves);
  /// The other's rows count as the later ones.
  void merge(const TaughtRows& other, const Moves& moves);
  /// For a file that does not have them: each of the model's examples was a row of weight 1.
  void assumeUnweighted(const Model& model);

  void write(Writer& out) const;
  void read(Reader& in, const Model& model);

 private:
  struct Record {
    std::vector<TaughtRow> rows;  ///< The oldest first. Their labels are not kept up.
    ClassTotal total;
  };
  using Records = std::map<Place, CopyOnWrite<Record>>;

  /// Joins an entry's repeats of these rows, and holds on to those that have two labels.
  void settle(size_t page, std::span<const Signature> latest);
  void trim(Record& record) const;

  size_t mostPerEntry_;
  uint32_t clock_ = 0;
  CopyOnWrite<Records, TaughtIndex> records_;
};

}  // namespace atlas
