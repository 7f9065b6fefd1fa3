#include "atlas/neuron/factory.hpp"

#include "atlas/drift/drift.hpp"
#include "atlas/forking/batch_rule.hpp"
#include "atlas/forking/window_rule.hpp"
#include "atlas/models/charts/charts_model.hpp"
#include "atlas/models/charts/mean_scorer.hpp"
#include "atlas/models/discriminant/discriminant_model.hpp"
#include "atlas/models/embeddings/embeddings_model.hpp"
#include "atlas/models/table/table_model.hpp"
#include "atlas/neuron/input_kinds.hpp"

namespace atlas {
namespace {

Polymorphic<ForkPolicy> forkRuleFor(const Settings& s) {
  // With `follow`, the drift chooses the pages.
  if (s.follow || s.forks == ForkRule::never) return SteadyRule();
  if (s.forks == ForkRule::windows) return WindowRule();
  return BatchRule();
}

/// They are not counted as floats, so they shrink where the user has asked for a small neuron.
size_t taughtRowsPerEntry(const Settings& s, const EntryShape& shape) {
  constexpr uint64_t kUsual = 512;
  constexpr uint64_t kLeast = 16;
  constexpr uint64_t kFloatsPerRow = 32;
  uint64_t rows = s.shared ? kUsual : s.landmarks;
  if (s.budget > 0) rows = std::min(rows, shape.floats() / kFloatsPerRow);
  return static_cast<size_t>(std::clamp(rows, kLeast, kUsual));
}

}  // namespace

Polymorphic<Model> builtInModel(const Settings& s, size_t width) {
  if (s.space == LandmarkSpace::table) {
    // A drift drops classes in the middle of a stream, which must not pause.
    using Refit = TableModel::Refit;
    return TableModel(width, s.landmarks, s.follow ? Refit::soon : Refit::now);
  }
  if (s.space == LandmarkSpace::input) {
    // A budget counts every class as full, and few ever get that many examples.
    const bool thrifty = s.budget > 0 && s.landmarks == kUsualKeptEmbeddings;
    return embeddings::EmbeddingsModel({width, thrifty ? kKeptEmbeddingsOnBudget : s.landmarks,
                                        s.directions, embeddings::spacingOf(s.input, s.embedder)});
  }
  ChartsModel::Design design{.shape = {width, s.charts, s.directions, s.landmarks, s.space},
                             .hull = s.hull,
                             .seed = s.seed,
                             .calibrates = s.vote == VoteRule::calibrated,
                             .pictures = s.input == "pixels" || s.input == "drawings",
                             .article = s.presetName() != "plus"};
  // With `follow`, the drift remembers rows and weighs them.
  if (!design.article && !s.follow) design.taughtRows = taughtRowsPerEntry(s, design.shape);
  design.edges = !design.article && s.input == "drawings" && s.space != LandmarkSpace::code;
  design.means = !design.article && s.input == "features" && !s.shared;
  if (design.means) design.addedTerms = MeanScorer::terms();
  if (!s.shared) return ChartsModel(design, forkRuleFor(s));
  design.addedTerms = SharedScorer::terms();
  // The shared covariance sees all that a bare mean could.
  design.addedTermsAlone = s.directions == 0;
  return DiscriminantModel(ChartsModel(design, forkRuleFor(s)),
                           design.addedTermsAlone && !s.layer.none(), s.samples);
}

Polymorphic<Model> modelFor(const Settings& settings) {
  const size_t width = settings.features();
  Polymorphic<Model> model = inputKind(settings.input).model(settings, width);
  if (!settings.follow) return model;
  const bool cells = takesCells(settings.input);
  return Drift(std::move(model), width, cells ? ColumnUnits::perColumn : ColumnUnits::shared);
}

FloatsNeeded floatsNeeded(const Settings& settings, const Model& model) {
  const auto [perEntry, waiting, shared] = model.footprint();
  const Polymorphic<Encoder> encoder = encoderFor(settings);
  return {std::max(waiting + shared + encoder->mostFloats(), encoder->mostHeldFloats()), perEntry};
}

void applyBudget(const Settings& settings, Model& model) {
  if (settings.budget == 0) return;
  const auto [fixed, perEntry] = floatsNeeded(settings, model);
  if (settings.budget < fixed + perEntry) {
    fail("a budget of ", settings.budget, " floats is too small: one class needs ",
         fixed + perEntry);
  }
  model.setBudget({settings.budget, (settings.budget - fixed) / perEntry});
}

}  // namespace atlas
