#pragma once

#include <span>
#include <string>
#include <variant>
#include <vector>

#include "atlas/error.hpp"
#include "atlas/neuron/answer.hpp"
#include "atlas/neuron/batch_rule.hpp"
#include "atlas/neuron/lesson.hpp"
#include "atlas/neuron/scoring.hpp"
#include "atlas/neuron/window_rule.hpp"

namespace atlas {

/// A classifier that keeps learning: learn, predict, explain, save.
///
/// Bad input throws `Error` and changes nothing. Any number of threads may call the const
/// functions at once.
class Neuron {
 public:
  explicit Neuron(const Settings& settings);

  /// Learns one row per label, on the page of the world that the rows belong to.
  Step learn(ConstView inputs, std::span<const std::string> labels);
  /// Learns at once on `page`, which stays open. `pages()` asks for a new one.
  Step learn(ConstView inputs, std::span<const std::string> labels, size_t page);
  /// Learns the examples that wait in the window. They vote meanwhile, so this is only needed to
  /// leave nothing but pages at the end of a stream. A patch layer that still waits for its first
  /// 1,000 images makes do with those it has, as it does when a page is named.
  Step flush();

  std::vector<Answer> predict(ConstView inputs) const;
  /// The best labels alone, as indices into `labels()`. Several times faster than `predict`.
  std::vector<size_t> classify(ConstView inputs) const;
  /// How many of the rows `classify` gives their label.
  size_t countCorrect(ConstView inputs, std::span<const std::string> truths) const;
  Explanation explain(ConstRow input, const std::string& label) const;

  Bytes save(Encoding encoding = Encoding::exact) const;
  static Neuron load(std::span<const uint8_t> file);

  /// A neuron with the same settings and patch layer, and no pages. It can be merged with this one.
  Neuron blank() const;
  /// Adds the other neuron's pages after this one's. Both must be made of the same parts.
  void merge(const Neuron& other);
  /// Later pages move down by one, and labels that were on no other page go too. A neuron with a
  /// shared covariance cannot forget, and throws.
  void forgetPage(size_t page);
  void forgetLabel(const std::string& label);
  void renameLabel(const std::string& from, const std::string& to);

  /// Scores every page and class from now on, with no shortcut. This is not saved.
  void setExhaustive(bool exhaustive) { exhaustive_ = exhaustive; }

  const Settings& settings() const { return atlas_.settings; }
  const std::vector<std::string>& labels() const { return atlas_.labels.texts(); }
  size_t pages() const { return atlas_.pages.size(); }
  const Page& page(size_t index) const;
  /// Throws if the page does not have the label.
  const Entry& entry(size_t page, const std::string& label) const;
  /// Null if there is none, or while it waits for its first images.
  const PatchLayer* layer() const { return encoder_.layer(); }
  /// Examples in the window, or held for the patch layer.
  size_t waiting() const { return window().size(); }
  /// Means, directions, landmarks, the waiting examples, the layer and the shared covariance.
  size_t floats() const;
  Parts weights() const;

 private:
  explicit Neuron(Atlas atlas);

  void checkLesson(ConstView inputs, std::span<const std::string> labels) const;
  void checkRoomForPage(std::span<const std::string> labels) const;
  Step gather(ConstView inputs, std::span<const std::string> labels);
  Step freezeLayer(ConstView more);
  template <typename Decide>
  Step feed(ConstView inputs, std::span<const std::string> labels, const Decide& decide);
  Teach teacher();
  void teach(const Lesson& lesson);
  void teachWithinBudget(const Lesson& lesson);
  void calibrate(const Lesson& lesson);

  Scorer scorerFor(ConstView inputs) const;
  const Batch& window() const;
  Batch& window();
  void checkCanForget() const;
  void dropUnusedLabels();

  Atlas atlas_;
  Encoder encoder_;
  Vote vote_;
  Wariness wariness_;
  std::variant<BatchRule, WindowRule> rule_;
  /// The inputs, as they came, until the patch layer has learned from them.
  Batch firstImages_;
  mutable Index index_;
  bool exhaustive_ = false;
};

}  // namespace atlas
