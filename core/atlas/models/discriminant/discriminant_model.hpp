#pragma once

#include "atlas/error.hpp"
#include "atlas/models/discriminant/shared_covariance.hpp"
#include "atlas/models/discriminant/shared_scorer.hpp"

namespace atlas {

/// Linear discriminant analysis, under a covariance that all classes and pages share. It is stacked
/// on a model of charts, `Base`, which finds the pages and keeps the classes' means.
template <std::derived_from<Atlas> Base>
class DiscriminantModel final : public Base {
 public:
  /// The design of `base` must have `SharedScorer::terms` added. `temper` is as for that scorer.
  DiscriminantModel(Base base, bool temper, bool keepsSamples)
      : Base(std::move(base)), temper_(temper), keepsSamples_(keepsSamples) {}

  void checkCanForget() const override {
    if (!samples_->tooFew()) return;
    fail("this neuron cannot forget: its shared covariance would have to be summed again, and an ",
         "earlier release or its budget has left it too few examples for that");
  }
  void copySharedFrom(const Model& other) override {
    Base::copySharedFrom(other);
    covariance_ = static_cast<const DiscriminantModel&>(other).covariance_;
  }
  void refitShared() override {
    if (this->sharedIsLent()) sumAgain();
    Base::refitShared();
  }
  /// The samples live in half the room that entries have yet to take.
  void finishChange() override {
    if (!keepsSamples_) return samples_.edit().limit(0);
    if (this->budget().floats == 0) return;
    const uint64_t room = this->budget().entries * this->shape().floats();
    const uint64_t taken = Base::floats() - this->waiting().floats();
    const uint64_t rows = (room - std::min(taken, room)) / 2 / floatsPerSample();
    if (samples_->rows() > rows) samples_.edit().limit(static_cast<size_t>(rows));
  }
  Footprint footprint() const override {
    Footprint own = Base::footprint();
    own.shared += uint64_t{this->shape().width} * (this->shape().width + 1) / 2;
    return own;
  }
  size_t floats() const override {
    return Base::floats() + covariance_->floats() + samples_->rows() * floatsPerSample();
  }

 private:
  size_t floatsPerSample() const { return ClassSamples::floatsPerRow(this->shape().width); }

  void learnOn(size_t page, const Batch& batch, const std::vector<Nearest>& nearest) override {
    const ChartPage& known = this->page(page);
    Batch rounded = batch;
    samples_.edit().observe(
        page, rounded,
        surprisesOn(known, batch.labels, nearest.empty() ? nearestOwn(known, batch) : nearest));
    covariance_.edit().observe(known, rounded);
    Base::learnOn(page, rounded, nearest);
  }
  void moveShared(const Moves& moves) override {
    Base::moveShared(moves);
    const ClassSamples gone = samples_.edit().move(moves);
    if (gone.places().empty() || this->sharedIsLent()) return;
    // Summing again leaves not even rounding behind, but has only the samples to go by.
    if (gone.exact() && !samples_->exact()) return covariance_.edit().takeOff(gone);
    sumAgain();
  }
  void sumAgain() { covariance_ = CopyOnWrite(SharedCovariance::of(*samples_, *this)); }
  void mergeShared(const Model& other, const Moves& moves) override {
    Base::mergeShared(other, moves);
    const auto& theirs = static_cast<const DiscriminantModel&>(other);
    covariance_.edit().merge(*theirs.covariance_);
    samples_.edit().merge(*theirs.samples_, moves);
  }
  std::unique_ptr<const AddedEvidence> addedEvidence() const override {
    return std::make_unique<SharedScorer>(*this, *covariance_, *samples_, temper_);
  }
  void writeShared(Writer& out) const override {
    out.section("covariance", [this](Writer& part) { covariance_->write(part); });
    out.section("samples", [this](Writer& part) { samples_->write(part); });
    Base::writeShared(out);
  }
  void readShared(Reader& in) override {
    covariance_.edit().read(in.section("covariance"), this->shape().width);
    if (in.has("samples")) {
      samples_.edit().read(in.section("samples"), *this);
    } else {
      samples_.edit().assumeLost(*this);
    }
    Base::readShared(in);
  }

  bool temper_;
  bool keepsSamples_;
  CopyOnWrite<SharedCovariance> covariance_;
  CopyOnWrite<ClassSamples> samples_;
};

}  // namespace atlas
