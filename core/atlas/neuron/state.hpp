#pragma once

#include "atlas/input/encoder.hpp"
#include "atlas/model/any_model.hpp"
#include "atlas/model/weighted_predictor.hpp"
#include "atlas/neuron/class_names.hpp"
#include "atlas/neuron/labels.hpp"
#include "atlas/neuron/neuron.hpp"
#include "atlas/review/track_record.hpp"

namespace atlas {

/// All that a neuron has learned. It never changes.
struct Neuron::State {
  Polymorphic<Encoder> encoder;
  CopyOnWrite<Labels> labels;
  AnyModel model;
  CopyOnWrite<TrackRecord> record;
  CopyOnWrite<ClassNames> names;
  /// During the encoder's warm-up, answers come from what a flush would make of this.
  Lazy<Neuron> provisional{};
  Lazy<WeightedPredictor> weighted{};  ///< With the class weights, if there are any.
};

/// A copy of the state for one call to change. It shares the parts that the call leaves alone, and
/// becomes the neuron's only once the call has succeeded. So these functions may throw half-way.
struct Neuron::Draft {
  /// Has learned nothing. Throws if the settings do not go together.
  explicit Draft(const Settings& settings);
  explicit Draft(const State& state)
      : encoder(state.encoder),
        labels(state.labels),
        model(state.model.draft()),
        record(state.record),
        names(state.names) {}

  /// The labels with these texts, made if need be.
  std::vector<Label> addLabels(std::span<const std::string> texts);
  /// Drops that label and any without an example, and renumbers the rest.
  void dropLabels(std::optional<Label> unwanted = {});
  /// Drops the names of the categories that no kept row has.
  void dropCategories();
  Step learn(BatchView examples);
  Step learnOnPage(size_t page, ConstView inputs, std::span<const std::string> texts,
                   ConstRow weights);
  /// Learns what the encoder holds. It may look at the `upcoming` rows.
  Step endWarmUp(ConstView upcoming = {});
  Step flush();
  uint64_t examplesOf(Label label) const;
  /// Takes the lesson of a label's name, if it had one, out of the class `label`.
  void unlearnName(const std::string& name, Label label);

  Polymorphic<Encoder> encoder;
  CopyOnWrite<Labels> labels;
  Polymorphic<Model> model;
  CopyOnWrite<TrackRecord> record;
  CopyOnWrite<ClassNames> names;

 private:
  Step learnEncoded(std::vector<Batch> batches);
  /// Opens the page for that many classes, whatever the model would choose.
  Step open(size_t page, size_t entries);
};

/// Throws unless there are as many labels as rows.
void checkOneLabelEach(ConstView inputs, size_t labels);

}  // namespace atlas
