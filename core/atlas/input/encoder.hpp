#pragma once

#include <cstdint>
#include <vector>

#include "atlas/input/example_queue.hpp"
#include "atlas/input/table_columns.hpp"

namespace atlas {

/// Turns a caller's rows into the rows that pages learn. docs/architecture.md shows how to add one.
///
/// Most encoders need only `width` and `encode`. One that must see some rows before it can encode
/// any has a *warm-up*: it keeps those rows in `held()`, and gives them back when it is ready.
/// An encoder is copied for every lesson, so it keeps anything large behind a shared pointer.
class Encoder {
 public:
  virtual ~Encoder() = default;

  /// The numbers in an encoded row.
  virtual size_t width() const = 0;
  /// It must be ready.
  virtual Matrix encode(ConstView inputs) const = 0;
  /// Encoded rows, or a chart's directions, for showing. It is linear, and by default changes
  /// nothing.
  virtual Matrix decode(ConstView rows) const { return Matrix(rows); }
  /// Throws unless it can encode these numbers: by default, unless they are finite and in range.
  virtual void check(ConstView inputs) const;

  /// Whether an input holds nothing: by default, only zeros.
  virtual bool isEmpty(ConstRow input) const;

  /// False during a warm-up.
  virtual bool ready() const { return true; }
  /// Throws during a warm-up, and says what is missing.
  virtual void checkReady() const {}
  /// Takes examples to learn, and returns those that can be learned now, encoded, in their order.
  virtual std::vector<Batch> admit(BatchView examples);
  /// Ends a warm-up early, and returns what was held. It may look at `upcoming` rows to fill up.
  virtual std::vector<Batch> endWarmUp(ConstView /*upcoming*/) { return {}; }
  const ExampleQueue& held() const { return held_; }
  ExampleQueue& held() { return held_; }

  /// Where its inputs are in a table. Empty if it has not been told.
  const CopyOnWrite<TableColumns>& columns() const { return columns_; }
  CopyOnWrite<TableColumns>& columns() { return columns_; }

  /// What it has learned, without the held rows.
  virtual size_t floats() const { return 0; }
  /// For a budget: the most that it stores once ready, and the most that it holds before.
  virtual uint64_t mostFloats() const { return 0; }
  virtual uint64_t mostHeldFloats() const { return 0; }

  /// Becomes fit for the pages of both encoders, or throws. `other` has the same type and settings.
  virtual void merge(const Encoder& /*other*/) {}
  virtual void write(Writer& /*out*/) const {}
  virtual void read(Reader& /*in*/, size_t /*knownLabels*/) {}

 private:
  ExampleQueue held_;
  CopyOnWrite<TableColumns> columns_;
};

/// Scales to unit length. A row whose squared length is at most `noise` becomes zero.
void makeUnit(Row row, float noise = 0);

}  // namespace atlas
