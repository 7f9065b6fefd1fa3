#pragma once

#include "atlas/model/model.hpp"
#include "atlas/values/lazy.hpp"
#include "atlas/values/polymorphic.hpp"

namespace atlas {

/// A model that never changes, and the predictor that is derived from it when it is first asked.
/// The only way to change it is to `commit` a `draft`, so no predictor can go stale. Copies share
/// both.
class AnyModel {
 public:
  explicit AnyModel(Polymorphic<Model> model)
      : node_(std::make_shared<const Node>(Node{share(std::move(model))})) {}

  const Model& operator*() const { return **node_->model; }
  const Model* operator->() const { return &**this; }

  const Predictor& predictor() const {
    const auto derive = [this] {
      const Derived* earlier = node_->earlier.get();
      return Derived{node_->model,
                     (*this)->predictor(earlier ? earlier->predictor.get() : nullptr)};
    };
    return *node_->derived.get(derive).predictor;
  }
  /// With the weights that answers have.
  std::vector<Term> terms() const {
    std::vector<Term> own = (*this)->terms();
    const bool fitted = (*this)->classes() > 0 && std::ranges::any_of(own, &Term::selfFitted);
    return fitted ? predictor().terms() : own;
  }

  Polymorphic<Model> draft() const { return *node_->model; }
  void commit(Polymorphic<Model> draft) {
    std::shared_ptr<const Derived> earlier = node_->derived.ifMade();
    if (!earlier) earlier = node_->earlier;
    // Any other would keep pages alive that may have been forgotten.
    if (earlier && !draft->extends(**earlier->model)) earlier.reset();
    node_ = std::make_shared<const Node>(Node{share(std::move(draft)), std::move(earlier)});
  }

 private:
  using Shared = std::shared_ptr<const Polymorphic<Model>>;
  struct Derived {
    Shared model;
    std::unique_ptr<const Predictor> predictor;
  };
  struct Node {
    Shared model;
    std::shared_ptr<const Derived> earlier{};  ///< The latest that the next can build on.
    Lazy<Derived> derived{};
  };

  static Shared share(Polymorphic<Model> model) {
    model->finishChange();
    return std::make_shared<const Polymorphic<Model>>(std::move(model));
  }

  std::shared_ptr<const Node> node_;
};

}  // namespace atlas
