#pragma once

#include "atlas/models/embeddings/embedding_entry.hpp"

namespace atlas::embeddings {

/// A class's entries on all pages. Someone else owns them.
using ClassParts = std::vector<const EmbeddingEntry*>;

/// What all answers share: each class's mean and size, and what they come to together. It costs
/// less than an answer, so it is made anew after every lesson.
class ClassIndex {
 public:
  struct Class {
    ClassParts parts;
    const Moments* moments = nullptr;
    size_t rows = 0;
    /// Whether it has an example that is neither empty nor almost weightless.
    bool trusted = false;
    float centreProduct = 0;  ///< mean · centre.
    float offset = 0;         ///< ‖mean − centre‖².
    float size = 0;           ///< Its distinct examples, from 1 to `kLargeClass`.
    /// These three turn its size and spread into evidence: docs/algorithm.md has the formulas.
    float gain = 0;
    float allowance = 0;
    float logPrior = 0;
    float inverseLength = 0;  ///< Of the mean.
    float noise = 0;          ///< How far the mean of so few examples is off, squared.

    ShortRow mean() const { return moments->rounded[0]; }
  };

  struct AllOutposts {
    std::vector<ShortRow> rows;
    std::vector<ShortRow> sketches;
    std::vector<Label> labels;
  };

  /// A class may have no parts.
  ClassIndex(std::vector<ClassParts> classes, size_t width);

  size_t size() const { return classes_.size(); }
  size_t width() const { return centre_.width(); }
  const Class& operator[](size_t label) const { return classes_[label]; }
  std::span<const ShortRow> means() const { return means_; }
  /// Made when first asked for, since among a few classes nobody does.
  const AllOutposts& outposts() const;
  /// The mean of the classes' means.
  ShortRow centre() const { return centre_[0]; }
  /// The weight of a usual example.
  double unit() const { return unit_; }
  /// The mean squared distance of an example from its class's mean.
  float variance() const { return variance_; }
  /// The share of the examples that are not the first of their class.
  float shareOfRepeats() const { return shareOfRepeats_; }
  size_t trustedClasses() const { return trusted_; }
  /// The mean over the trusted classes.
  double gain() const { return gain_; }
  size_t rows() const { return rows_; }
  /// The class whose examples scatter most, and so whose mean says least of where they are.
  Label broadest() const { return broadest_; }

  /// Beyond this many examples, a class's size counts as its prior and nothing else.
  static constexpr double kLargeClass = 128;

 private:
  void pool(size_t width);
  void describe(Class& own) const;

  std::vector<Class> classes_;
  std::vector<std::unique_ptr<const Moments>> pooled_;  ///< Of classes with none or several parts.
  std::vector<ShortRow> means_;
  Lazy<AllOutposts> outposts_;
  ShortRows centre_;
  float centreEnergy_ = 0;
  double unit_ = 0;
  double gain_ = 0;
  float variance_ = 0;
  float shareOfRepeats_ = 0;
  size_t trusted_ = 0;
  size_t rows_ = 0;
  Label broadest_ = 0;
};

}  // namespace atlas::embeddings
