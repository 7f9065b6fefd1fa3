#include "atlas/neuron/old_files.hpp"

#include "atlas/drift/drift.hpp"
#include "atlas/input/cell_text.hpp"
#include "atlas/models/table/table_model.hpp"

namespace atlas {

void upgradeSettings(Reader& in, std::span<const std::string> labels, Settings& s) {
  // A taught "/" was stored upright, and must be asked so. A reader of digits alone has no such
  // class.
  const auto isSymbol = [](const std::string& label) {
    return label.size() != 1 || !isDigit(label[0]);
  };
  if (in.version() < 3) s.straightensLines = s.deskew && std::ranges::any_of(labels, isSymbol);
  if (in.version() == 1) {
    // It names neither the preset nor the kind of input, but its parts show them.
    Reader::require(s.space == LandmarkSpace::code || s.space == LandmarkSpace::chart);
    const bool paper = s.charts && s.forks == ForkRule::batches && !s.root;
    s.madeFrom = s.space == LandmarkSpace::chart ? "plus" : paper ? "paper" : "custom";
    const bool features = s.origin.kind == Origin::Kind::numbers;
    s.input = !s.layer.none() ? "photographs" : features ? "features" : "pixels";
  }
  if (in.version() == 2 && s.space == LandmarkSpace::input && s.forks == ForkRule::windows) {
    // Embeddings could be given this fork rule, though they pool their pages to answer.
    constexpr uint64_t kBytesOfWindowRule = 12;
    if (!s.follow) in.skip("forking", kBytesOfWindowRule);
    s.forks = ForkRule::never;
  }
  if (in.version() == 2 && s.space == LandmarkSpace::input) {
    // `landmarks` counted samples beside a chart. Now it counts all that a class keeps, in half
    // the floats a row. A class that was planned smaller than usual must still fit its budget.
    const size_t rank = std::min(s.directions, s.inputSize);
    const size_t rows = 2 * (s.landmarks + 1 + rank + std::min<size_t>(rank, 56));
    s.landmarks = s.budget > 0 && rows < kKeptEmbeddingsOnBudget ? rows : kUsualKeptEmbeddings;
  }
  // That was the default, and must not hold back a table that goes on learning.
  if (in.version() == 2 && s.space == LandmarkSpace::table && s.landmarks == 512) {
    s.landmarks = kMostLandmarks;
  }
}

void readModel(Reader& in, const Settings& s, Model& model) {
  if (in.version() != 2) return model.read(in);
  const bool table = s.space == LandmarkSpace::table;
  if (table || s.space == LandmarkSpace::input) {
    // These two were written for every model, and used by charts alone.
    in.skip("vote");
    in.skip("novelty");
  }
  if (!s.follow) return model.read(in);
  static_cast<Drift&>(model).readVersion2(in, [&] {
    if (table) TableModel::skipTuningOfVersion2(in);
  });
}

}  // namespace atlas
