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
  DiscriminantModel(Base base, bool temper) : Base(std::move(base)), temper_(temper) {}

  void checkCanForget() const override {
    fail("this neuron cannot forget: its shared covariance is one sum over all pages and labels");
  }
  void merge(const Model& other) override {
    Base::merge(other);
    covariance_.edit().merge(*static_cast<const DiscriminantModel&>(other).covariance_);
  }
  void copySharedFrom(const Model& other) override {
    Base::copySharedFrom(other);
    covariance_ = static_cast<const DiscriminantModel&>(other).covariance_;
  }
  Footprint footprint() const override {
    Footprint own = Base::footprint();
    own.shared += uint64_t{this->shape().width} * (this->shape().width + 1) / 2;
    return own;
  }
  size_t floats() const override { return Base::floats() + covariance_->floats(); }

 private:
  void learnOn(size_t page, const Batch& batch, const std::vector<Nearest>& nearest) override {
    covariance_.edit().observe(this->page(page), batch);
    Base::learnOn(page, batch, nearest);
  }
  std::unique_ptr<const AddedEvidence> addedEvidence() const override {
    return std::make_unique<SharedScorer>(*this, *covariance_, temper_);
  }
  void writeShared(Writer& out) const override {
    out.section("covariance", [this](Writer& part) { covariance_->write(part); });
    Base::writeShared(out);
  }
  void readShared(Reader& in) override {
    covariance_.edit().read(in.section("covariance"), this->shape().width);
    Base::readShared(in);
  }

  bool temper_;
  CopyOnWrite<SharedCovariance> covariance_;
};

}  // namespace atlas
