#pragma once

#include "atlas/forking/fork_policy.hpp"
#include "atlas/input/random_code.hpp"
#include "atlas/model/added_evidence.hpp"
#include "atlas/models/charts/novelty_threshold.hpp"
#include "atlas/models/charts/vote.hpp"
#include "atlas/values/polymorphic.hpp"

namespace atlas {

/// The article's model: landmarks and a chart for each class, on a page for each world. The fork
/// rule gives examples their page, the vote calibrates on them, and the page learns them.
class ChartsModel : public Atlas {
 public:
  struct Design {
    EntryShape shape;
    size_t hull = 0;  ///< Nearest landmarks whose affine hull is evidence, or 0.
    uint64_t seed = 0;
    bool calibrates = true;
    bool pictures = false;  ///< The rows are pictures, point by point.
    /// Those of a model that is stacked on this one, and whether they alone vote.
    std::vector<Term> addedTerms{};
    bool addedTermsAlone = false;
  };

  ChartsModel(const Design& design, Polymorphic<ForkPolicy> forkRule);

  const Design& design() const { return *design_; }
  const Vote& vote() const { return *vote_; }
  const NoveltyThreshold& novelty() const { return novelty_; }

  size_t mostRowsAtOnce() const override {
    return forkRule_->window() > 0 ? forkRule_->window() : SIZE_MAX;
  }
  Step learn(Batch batch, std::vector<Label>& contradicted) override;
  Step learnOnOpenPage(Batch batch) override;
  Step open(size_t page, size_t entries) override;
  Step pause() override;
  Step status() const override { return forkRule_->status(*this); }
  void removePage(size_t page) override;
  void merge(const Model& other) override;
  void copySharedFrom(const Model& other) override;
  Footprint footprint() const override {
    return {shape_.floats(), uint64_t{forkRule_->window()} * shape_.width};
  }
  std::vector<Term> terms() const override { return vote_->weightedTerms(); }
  std::unique_ptr<const Predictor> predictor(const Predictor* earlier) const override;

 protected:
  /// `nearest` is as in a `Lesson`.
  virtual void learnOn(size_t page, const Batch& batch, const std::vector<Nearest>& nearest);
  /// The evidence for `Design::addedTerms`.
  virtual std::unique_ptr<const AddedEvidence> addedEvidence() const { return nullptr; }
  void writeShared(Writer& out) const override;
  void readShared(Reader& in) override;

 private:
  Step add(Batch batch) override;
  Step learnWaiting(bool all) override;
  void writeWaiting(Writer& out) const override;
  Batch readWaiting(Reader& in) override;
  Batch withCodes(Batch batch) const;
  Step carryOut(const Decision& decision);
  void calibrate(size_t index, const Batch& batch);

  CopyOnWrite<Design> design_;
  RandomCode code_;
  Polymorphic<ForkPolicy> forkRule_;
  CopyOnWrite<Vote> vote_;
  NoveltyThreshold novelty_;
};

}  // namespace atlas
