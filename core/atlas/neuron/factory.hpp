// The one place that chooses a model.
#pragma once

#include "atlas/model/model.hpp"
#include "atlas/neuron/settings.hpp"
#include "atlas/values/polymorphic.hpp"

namespace atlas {

/// One that has learned nothing, and has no budget yet.
Polymorphic<Model> modelFor(const Settings& settings);

/// The model of a kind of input that names none of its own. `width` is that of an encoded row.
Polymorphic<Model> builtInModel(const Settings& settings, size_t width);

/// The most floats that a neuron stores, which is what a budget plans with.
struct FloatsNeeded {
  uint64_t fixed;     ///< Outside the pages.
  uint64_t perEntry;  ///< For each class on each page.
};
FloatsNeeded floatsNeeded(const Settings& settings, const Model& model);

/// Throws if the settings' budget is too small for one class.
void applyBudget(const Settings& settings, Model& model);

}  // namespace atlas
