#pragma once

#include "atlas/forking/fork_policy.hpp"
#include "atlas/input/random_code.hpp"
#include "atlas/model/added_evidence.hpp"
#include "atlas/model/taught_rows.hpp"
#include "atlas/models/charts/rehearsals.hpp"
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
    bool edges = false;  ///< The rows are the edges of drawings, whose usual distances are known.
    /// As in the article: merging only appends pages, and forgetting leaves the calibration.
    bool article = true;
    /// How many taught rows each entry remembers. At 0 it learns every row as it comes, and
    /// answers by its summary alone.
    size_t taughtRows = 0;
    /// `addedTerms` are those of the `MeanScorer`.
    bool means = false;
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
  void relabel(Relabeling labels) override;
  void join(Label from, Label into) override;
  void removePage(size_t page) override;
  void merge(const Model& other) override;
  void copySharedFrom(const Model& other) override;
  void refitShared() override;
  std::vector<Label> waitingLabels() const override;
  Footprint footprint() const override {
    return {shape_.floats(), uint64_t{forkRule_->window()} * shape_.width};
  }
  std::vector<Term> terms() const override { return vote_->weightedTerms(); }
  std::unique_ptr<const Predictor> predictor(const Predictor* earlier) const override;
  void read(Reader& in) override;

 protected:
  /// `nearest` is as in a `Lesson`.
  virtual void learnOn(size_t page, const Batch& batch, const std::vector<Nearest>& nearest);
  /// The evidence for `Design::addedTerms`.
  virtual std::unique_ptr<const AddedEvidence> addedEvidence() const;
  /// Whether what belongs to no page has been copied from another model.
  bool sharedIsLent() const { return sharedIsLent_; }
  void moveShared(const Moves& moves) override;
  /// `moves` says where the other's entries have gone.
  virtual void mergeShared(const Model& other, const Moves& moves);
  void writeShared(Writer& out) const override;
  void readShared(Reader& in) override;

 private:
  Step add(Batch batch) override;
  Step learnWaiting(bool all) override;
  void writeWaiting(Writer& out) const override;
  Batch readWaiting(Reader& in) override;
  bool remembers() const { return design_->taughtRows > 0; }
  Batch withoutLightRows(Batch batch);
  void noteRepeats(std::span<const Label> labels);
  Step addJoiningRepeats(size_t newest);
  Batch withCodes(Batch batch) const;
  Step carryOut(const Decision& decision);
  void learnAndRemember(size_t index, const Batch& batch, const std::vector<Nearest>& nearest);
  void calibrate(size_t index, const Batch& batch);
  void calibrateAgain();

  CopyOnWrite<Design> design_;
  RandomCode code_;
  Polymorphic<ForkPolicy> forkRule_;
  CopyOnWrite<Vote> vote_;
  NoveltyThreshold novelty_;
  CopyOnWrite<Rehearsals> rehearsals_;
  bool sharedIsLent_ = false;
  /// A file from before the `MeanScorer` goes on without it.
  bool meansVote_ = design_->means;
  TaughtRows taught_;
  /// For a label, how many examples have only added their weight to one that waits.
  std::map<Label, uint32_t> repeats_;
  /// False once no class is known to have light rows, which spares looking.
  bool mayHaveLightRows_ = true;
};

}  // namespace atlas
