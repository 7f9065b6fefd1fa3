#pragma once

#include "atlas/format/reader.hpp"
#include "atlas/format/writer.hpp"

namespace atlas {

/// The latest rows, if they all have one label that no row had before. That is how classes come in
/// sorted data, and says nothing against the other classes, unless the new one cannot be told from
/// an old one.
class FirstRun {
 public:
  bool isUnderWay() const {
    return rows_ >= kLeastRows && (tested_ < kRowsToTest || skill_ > kLeastSkill * tested_);
  }
  bool hasBegun() const { return rows_ > 0; }

  /// Call for every row.
  void observe(bool newLabel, bool sameLabel) {
    if (!sameLabel || newLabel) *this = {};
    if (newLabel || rows_ > 0) rows_ = std::min(rows_ + 1, kLeastRows);
  }
  /// `probability` is that of the row's label against its best rival, and `share` what their
  /// numbers of rows alone would give.
  void test(float probability, float share) {
    tested_ += 1 - share;
    skill_ += probability - share;
  }

  void write(Writer& out) const {
    out.u32(rows_);
    out.f32(tested_);
    out.f32(skill_);
  }
  void read(Reader& in) {
    rows_ = in.u32(kLeastRows);
    tested_ = in.f32();
    skill_ = in.f32();
  }

 private:
  static constexpr uint32_t kLeastRows = 8;
  static constexpr float kRowsToTest = 48;
  static constexpr float kLeastSkill = 0.08F;

  uint32_t rows_ = 0;
  float tested_ = 0;  ///< The most that `skill_` could be.
  float skill_ = 0;
};

}  // namespace atlas
