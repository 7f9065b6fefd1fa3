#pragma once

#include "atlas/model/paged_model.hpp"
#include "atlas/models/embeddings/calibration.hpp"

namespace atlas::embeddings {

/// Keeps its examples, and fits each answer to the row's neighbours among them. So a lesson only
/// stores a row, no example waits, and taking one back leaves nothing.
///
/// The one thing that it learns beside them is its calibration. A lesson adds a trial now and then.
/// A large lesson, an edit and `flush` hold all trials anew, and then it depends on the examples
/// alone.
class EmbeddingsModel final : public PagedModel<EmbeddingEntry> {
 public:
  using PagedModel::PagedModel;

  std::vector<ClassParts> partsByClass() const;
  const Calibration& calibration() const { return *calibration_; }

  Step learnOnOpenPage(Batch batch) override;
  Step flush() override;
  bool flushed() const override { return settled_; }

  void relabel(Relabeling labels) override;
  void join(Label from, Label into) override;
  void removePage(size_t page) override;
  std::vector<bool> unlearn(const Batch& batch) override;
  void merge(const Model& other) override;
  void finishChange() override;

  Footprint footprint() const override { return {shape().floats()}; }
  std::vector<double> priors() const override;
  std::vector<Term> terms() const override;
  std::unique_ptr<const Predictor> predictor(const Predictor* earlier) const override;
  bool extends(const Model& /*earlier*/) const override { return false; }

  void write(Writer& out) const override;
  void read(Reader& in) override;

 private:
  Step add(Batch batch) override { return learnOnOpenPage(std::move(batch)); }
  void writeTies(Writer& out) const;
  void readTies(Reader& in);

  CopyOnWrite<Calibration> calibration_;
  uint64_t turn_ = 1;    ///< The next row's.
  bool settled_ = true;  ///< No lesson has come since all trials were held anew.
  // What the change that is under way has done.
  uint64_t newRows_ = 0;
  bool outdated_ = false;
};

}  // namespace atlas::embeddings
