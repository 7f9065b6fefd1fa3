#include "atlas/models/embeddings/embeddings_model.hpp"

#include <bit>
#include <cmath>

#include "atlas/math/kernels.hpp"
#include "atlas/memory/reconstruction.hpp"
#include "atlas/model/term_predictor.hpp"
#include "atlas/models/embeddings/familiarity_scale.hpp"

namespace atlas::embeddings {
namespace {

class EmbeddingsPredictor : public TermPredictor {
 public:
  explicit EmbeddingsPredictor(const EmbeddingsModel& model)
      : TermPredictor(model.classes(), model.pages()),
        model_(model),
        index_(model.partsByClass(), model.shape().width),
        familiarity_(model.calibration().trials(), index_, model.shape().spacing) {
    setTerms(model.terms());
  }

  /// The more rows, the more of them search one class together. Their cosines must stay small.
  size_t rowsPerPass() const override {
    constexpr size_t kMostCosines = size_t{1} << 22U;
    const size_t most = kMostCosines / std::max(index_.rows(), index_.width());
    return rowsPerPassFor(index_.size(), std::clamp<size_t>(most, 16, 2 * kRowsPerTask));
  }

 private:
  void score(const Query& query, const TermColumns& out) const override {
    ShortRows rows(query.rows.cols());
    rows.reserve(out.rows());
    for (size_t row = 0; row < out.rows(); ++row) rows.append(query.rows[row]);
    const std::vector<Neighbourhood> all =
        measureEvidence(index_, rows.all(), query.exhaustive, out);
    for (size_t row = 0; row < out.rows(); ++row) {
      const std::vector<Neighbourhood::Lesson> lessons = all[row].lessons(index_);
      if (!lessons.empty()) addLessons(lessons, weightsFor(out[row]), out, row);
    }
  }

  float familiarity(const RowEvidence& evidence, ConstRow /*row*/,
                    const Answer& /*answer*/) const override {
    return familiarity_(strangenessOf(index_, evidence));
  }

  /// With the class's nearest example, and the chart of that one's page.
  void illustrate(const RowEvidence& /*evidence*/, Label label, Explanation& why) const override {
    Evidence& found = why.evidence;
    found.distances.landmark = kFar;
    for (uint32_t page = 0; page < model_.pages(); ++page) {
      const EmbeddingEntry* entry = model_.page(page).find(label);
      for (uint32_t i = 0; entry != nullptr && i < entry->kept().size(); ++i) {
        std::vector<float> example = entry->kept().rows().floats(i);
        const float distance = squaredDistance(example, why.input);
        if (distance >= found.distances.landmark) continue;
        found.distances.landmark = distance;
        found.landmarkPage = found.chartPage = page;
        found.landmarkIndex = i;
        why.landmark = std::move(example);
      }
    }
    addReconstructions(*model_.page(found.chartPage).find(label)->chart(), why);
  }

  const EmbeddingsModel& model_;
  ClassIndex index_;
  FamiliarityScale familiarity_;
};

}  // namespace

std::vector<ClassParts> EmbeddingsModel::partsByClass() const {
  std::vector<ClassParts> all(classes());
  for (const Page<EmbeddingEntry>& each : *pages_) {
    for (const EmbeddingEntry& entry : each.entries()) all[entry.label()].push_back(&entry);
  }
  return all;
}

Step EmbeddingsModel::learnOnOpenPage(Batch batch) {
  teach(current_, batch, [&](size_t page, const Batch& part, const Rows& /*rows*/) {
    pages_.edit()[page].learn(shape_, part, turn_);
  });
  turn_ += batch.size();
  newRows_ += batch.size();
  settled_ = false;
  return status();
}

Step EmbeddingsModel::flush() {
  outdated_ = outdated_ || !settled_;
  return PagedModel::flush();
}

void EmbeddingsModel::relabel(Relabeling labels) {
  PagedModel::relabel(labels);
  outdated_ = outdated_ || std::ranges::count(labels, std::optional<Label>()) > 0;
}

void EmbeddingsModel::join(Label from, Label into) {
  PagedModel::join(from, into);
  outdated_ = true;
}

void EmbeddingsModel::removePage(size_t page) {
  PagedModel::removePage(page);
  outdated_ = true;
}

std::vector<bool> EmbeddingsModel::unlearn(const Batch& batch) {
  outdated_ = outdated_ || batch.size() > 0;
  return PagedModel::unlearn(batch);
}

/// The pages stay apart, so that each can be forgotten. A class that now has more rows than one
/// page would keep absorbs some on each.
void EmbeddingsModel::merge(const Model& other) {
  const size_t ours = pages();
  PagedModel::merge(other);
  const auto membersOf = [](const EmbeddingEntry& entry) {
    double sum = 0;
    for (size_t i = 0; i < entry.kept().size(); ++i)
      sum += static_cast<double>(entry.kept().note(i).members);
    return sum;
  };
  std::vector<double> members(classes());
  for (const Page<EmbeddingEntry>& each : *pages_) {
    for (const EmbeddingEntry& entry : each.entries()) members[entry.label()] += membersOf(entry);
  }
  const auto room = static_cast<double>(shape_.rowsAfterAbsorbing());
  for (size_t index = 0; index < pages(); ++index) {
    for (EmbeddingEntry& entry : pages_.edit()[index].edit()) {
      if (index >= ours) entry.moveTo(shape_, turn_);
      const double all = members[entry.label()];
      if (all > static_cast<double>(shape_.rows))
        entry.shrinkTo(static_cast<size_t>(std::max(room * membersOf(entry) / all, 1.0)));
    }
  }
  turn_ += static_cast<const EmbeddingsModel&>(other).turn_;
  outdated_ = true;
}

void EmbeddingsModel::finishChange() {
  // A lesson that brings this share of all examples outdates every trial.
  constexpr uint64_t kPartsOfLargeLesson = 3;
  // A trial costs a few answers.
  constexpr uint64_t kLeastRowsPerTrial = 2;
  if (!outdated_ && newRows_ == 0) return;
  uint64_t examples = 0;
  for (const Page<EmbeddingEntry>& each : *pages_) examples += each.examples();
  if (outdated_ || kPartsOfLargeLesson * newRows_ >= examples) {
    Calibration anew;
    anew.update({partsByClass(), shape_.width}, shape_.spacing, Calibration::kMostTrials, examples);
    calibration_ = CopyOnWrite(std::move(anew));
    settled_ = true;
  } else {
    // All trials are replaced each time that the examples double.
    const uint64_t spacing =
        std::max(std::bit_floor(examples) / Calibration::kMostTrials, kLeastRowsPerTrial);
    if (const uint64_t due = examples / spacing - (examples - newRows_) / spacing; due > 0)
      calibration_.edit().update({partsByClass(), shape_.width}, shape_.spacing, due, examples);
  }
  newRows_ = 0;
  outdated_ = false;
}

std::vector<double> EmbeddingsModel::priors() const {
  // The term `angle` already makes up for most of a small class's size. Picked on validation data.
  constexpr double kPowerOfSize = 0.35;
  std::vector<double> all;
  for (const ClassParts& parts : partsByClass()) {
    double weight = 0;
    double size = 0;
    for (const EmbeddingEntry* part : parts) {
      weight += part->moments().weight;
      size += part->moments().distinct;
    }
    size = std::clamp(size, 1.0, ClassIndex::kLargeClass);
    all.push_back(weight > 0 ? weight / size * std::pow(size, kPowerOfSize) : 1);
  }
  return all;
}

std::vector<Term> EmbeddingsModel::terms() const {
  const Calibration::Weights& weights = calibration_->weights();
  return {{"angle", TermGroup::chart, weights[kAngleTerm]},
          {"kernel", TermGroup::landmark, weights[kKernelTerm]},
          {"mean", TermGroup::chart, weights[kMeanTerm]},
          {"prior", TermGroup::shared, 1},
          {"taught", TermGroup::landmark, 1}};
}

std::unique_ptr<const Predictor> EmbeddingsModel::predictor(const Predictor* /*earlier*/) const {
  return std::make_unique<EmbeddingsPredictor>(*this);
}

/// Only the order among rows with several labels matters. The turns themselves would tell how many
/// lessons have been taken back.
void EmbeddingsModel::writeTies(Writer& out) const {
  struct Place {
    uint32_t hash;
    uint64_t turn;
    uint32_t page;
    Label label;
    uint32_t index;

    auto operator<=>(const Place&) const = default;
  };
  std::vector<Place> all;
  for (uint32_t index = 0; index < pages(); ++index) {
    for (const EmbeddingEntry& entry : page(index).entries()) {
      for (uint32_t i = 0; i < entry.kept().size(); ++i)
        all.push_back({entry.kept().hashes()[i], entry.turnOf(i), index, entry.label(), i});
    }
  }
  std::ranges::sort(all);
  const Rows tied = rowsWhere(all.size(), [&](size_t i) {
    return (i > 0 && all[i - 1].hash == all[i].hash) ||
           (i + 1 < all.size() && all[i + 1].hash == all[i].hash);
  });
  out.u32(tied.size());
  for (const size_t i : tied) {
    for (const uint32_t number : {all[i].page, all[i].label, all[i].index}) out.u32(number);
  }
}

void EmbeddingsModel::readTies(Reader& in) {
  for (size_t left = in.count(); left > 0; --left) {
    const size_t index = in.u32();
    const Label label = in.u32();
    const size_t row = in.u32();
    const EmbeddingEntry* found = index < pages() ? page(index).find(label) : nullptr;
    Reader::require(found != nullptr && row < found->kept().size());
    const ptrdiff_t place = found - page(index).entries().data();
    pages_.edit()[index].edit()[place].setTurn(row, turn_++);
  }
}

void EmbeddingsModel::write(Writer& out) const {
  PagedModel::write(out);
  out.section("ties", [this](Writer& part) { writeTies(part); });
  out.section("trials", [this](Writer& part) {
    part.u8(settled_ ? 1 : 0);
    calibration_->write(part);
  });
}

void EmbeddingsModel::read(Reader& in) {
  PagedModel::read(in);
  if (in.version() < 3) {
    learnWaiting(true);
    outdated_ = true;
    return;
  }
  Reader::require(waiting().size() == 0);
  readTies(in.section("ties"));
  settled_ = in.section("trials").u8(1) == 1;
  calibration_.edit().read(in);
}

}  // namespace atlas::embeddings
