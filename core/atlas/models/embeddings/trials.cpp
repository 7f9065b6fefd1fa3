#include "atlas/models/embeddings/trials.hpp"

#include <cmath>

#include "atlas/math/hash.hpp"
#include "atlas/math/kernels.hpp"
#include "atlas/math/sorting.hpp"

namespace atlas::embeddings {
namespace {

struct Candidate {
  uint64_t lot;
  Label label;
  ShortRow row;
};

std::vector<Candidate> drawCandidates(const ClassIndex& index, size_t count, uint64_t draw) {
  std::vector<Candidate> drawn;
  const auto earlier = [](const Candidate& a, const Candidate& b) {
    return std::tie(a.lot, a.label) < std::tie(b.lot, b.label);
  };
  for (Label label = 0; label < index.size(); ++label) {
    for (const EmbeddingEntry* part : index[label].parts) {
      const KeptExamples& kept = part->kept();
      for (size_t i = kept.size(); i-- > 0;) {
        const KeptExamples::Note& note = kept.note(i);
        if (note.empty ||
            note.weight < kLeastTrust * index.unit() * static_cast<double>(note.members))
          continue;
        // Among absorbed examples, those that are still as they came are the odd ones.
        if (note.members > 1) break;
        const Candidate own{mixHash(draw, kept.hashes()[i]), label, kept.rows()[i]};
        if (drawn.size() == count && !earlier(own, drawn.back())) continue;
        if (drawn.size() == count) drawn.pop_back();
        drawn.insert(std::ranges::upper_bound(drawn, own, earlier), own);
      }
    }
  }
  return drawn;
}

/// Rows closer than this, squared, are as good as one: the frames of a video, say. Two independent
/// examples are twice the variance apart. A class that is one burst has hardly any, so the distance
/// to the next class counts too.
float duplicateRadius(const ClassIndex& index, const Spacing& spacing, Label label) {
  // Picked on validation data.
  constexpr float kShareOfVariance = 0.3F;
  constexpr float kShareOfGap = 0.1F;
  constexpr float kGapOfOnlyClass = 0.1F;
  const Moments& own = *index[label].moments;
  float gap = kFar;
  for (Label other = 0; other < index.size(); ++other) {
    if (other == label || !index[other].trusted) continue;
    const float product = dot(index[label].mean(), index[other].mean());
    gap = std::min(gap, own.meanEnergy + index[other].moments->meanEnergy - 2 * product);
  }
  return std::max({kShareOfVariance * own.variance(),
                   kShareOfGap * (gap == kFar ? kGapOfOnlyClass : gap), spacing.steady});
}

/// The best rivals stand alone. The others are many and much alike, so a trial keeps the means of
/// ever larger groups of them.
size_t endOfGroup(size_t group, size_t first, size_t rivals) {
  constexpr size_t kSingleRivals = 5;
  if (group < kSingleRivals) return first + 1;
  const double growth = std::pow(static_cast<double>(rivals) / static_cast<double>(first),
                                 1 / static_cast<double>(Trial::kMostRivals - group));
  return std::max(static_cast<size_t>(std::lround(growth * static_cast<double>(first))), first + 1);
}

void addRivals(const ClassIndex& index, const RowEvidence& evidence, Label right, Trial& trial) {
  // Trials are drawn from the kept rows, whatever those weigh, so those are their prior.
  const auto priorTerm = [&](size_t label) {
    const double size =
        std::min(index[label].moments->distinct, static_cast<double>(index[label].rows));
    return static_cast<float>(-std::log(std::max(size / ClassIndex::kLargeClass, 1.0)));
  };
  std::vector<float> costs(index.size(), kFar);
  for (size_t label = 0; label < costs.size(); ++label) {
    if (label != right && index[label].trusted)
      costs[label] = costOf(evidence.distances[label].first(kFittedTerms), kUsualMix);
  }
  const Rows rivals = leastFirst(costs, index.trustedClasses() - 1);
  for (size_t first = 0, end = 0; first < rivals.size(); first = end) {
    end = endOfGroup(trial.rivals, first, rivals.size());
    const auto count = static_cast<float>(end - first);
    Trial::Lead& lead = trial.leads[trial.rivals++];
    for (const size_t rival : std::span(rivals).subspan(first, end - first)) {
      for (size_t term = 0; term < kFittedTerms; ++term)
        lead[term] += (evidence.distances[rival][term] - evidence.distances[right][term]) / count;
      lead.back() += (priorTerm(rival) - priorTerm(right)) / count;
    }
    lead.back() -= std::log(count);
  }
  // Among few examples, leaving one out handicaps its class, and not in all terms alike.
  constexpr float kFewestThatTell = 7;
  constexpr float kLargestSizeRatio = 4;
  const auto isAlike = [&](size_t rival) {
    const float ratio = index[rival].size / index[right].size;
    return std::max(ratio, 1 / ratio) < kLargestSizeRatio;
  };
  const auto close = std::span(rivals).first(std::min(rivals.size(), Trial::kCloseRivals));
  const bool contends =
      rivals.size() <= Trial::kCloseRivals ||
      costOf(ConstRow(trial.leads[close.size() - 1]).first(kFittedTerms), kUsualMix) > 0;
  trial.telling = !close.empty() && trial.share * index[right].size >= kFewestThatTell &&
                  contends && std::ranges::all_of(close, isAlike);
}

std::optional<Trial> tryWithout(const Candidate& example, const ClassIndex& whole,
                                const Spacing& spacing) {
  std::vector<ClassParts> classes(whole.size());
  for (size_t label = 0; label < classes.size(); ++label) classes[label] = whole[label].parts;
  const float nearest = 1 - duplicateRadius(whole, spacing, example.label) / 2;
  std::vector<EmbeddingEntry> rest;
  size_t leftOut = 0;
  for (const EmbeddingEntry* part : classes[example.label]) {
    const std::vector<float> cosines = part->kept().similarities(example.row);
    const Rows far = rowsWhere(cosines.size(), [&](size_t i) { return cosines[i] < nearest; });
    leftOut += cosines.size() - far.size();
    if (!far.empty()) rest.push_back(part->select(far));
  }
  classes[example.label].clear();
  for (const EmbeddingEntry& part : rest) classes[example.label].push_back(&part);
  const ClassIndex index(std::move(classes), whole.width());
  if (index.trustedClasses() == 0 || index.unit() < kLeastTrust * whole.unit()) return std::nullopt;

  EvidenceTable table(1, index.size(), kEmbeddingTerms);
  // Familiarity ranks a row among trials, so their strangeness takes the shortcuts that it will.
  // The weights are fitted without them.
  const auto measure = [&](bool exhaustive) {
    return measureEvidence(index, {&example.row, 1}, exhaustive, table.part(0, 1))[0].cutShort;
  };
  const bool cutShort = measure(false);
  const RowEvidence evidence = table[0];
  Trial trial{.share = 1 / static_cast<float>(std::max<size_t>(leftOut, 1)),
              .strangeness = strangenessOf(index, evidence),
              .alone = !index[example.label].trusted};
  if (trial.alone) return trial;
  if (cutShort) measure(true);
  addRivals(index, evidence, example.label, trial);
  return trial;
}

/// No term or strangeness comes near it.
constexpr float kLargestInTrial = 1e6F;

}  // namespace

void Trial::write(Writer& out) const {
  out.u64(examples);
  out.f32(share);
  out.f32(strangeness.logGap);
  out.f32(strangeness.cosine);
  out.u8(alone ? 1 : 0);
  out.u8(telling ? 1 : 0);
  out.u8(rivals);
  for (size_t i = 0; i < rivals; ++i) {
    for (const float value : leads[i]) out.f32(value);
  }
}

void Trial::read(Reader& in) {
  examples = in.counter();
  share = in.f32();
  Reader::require(share > 0 && share <= 1);
  strangeness = {in.f32(), in.f32()};
  Reader::require(std::abs(strangeness.logGap) + std::abs(strangeness.cosine) < kLargestInTrial);
  alone = in.u8(1) == 1;
  telling = in.u8(1) == 1;
  rivals = in.u8(kMostRivals);
  for (size_t i = 0; i < rivals; ++i) {
    for (float& value : leads[i]) value = in.f32();
    Reader::require(allWithin(leads[i], kLargestInTrial));
  }
}

std::vector<Trial> holdTrials(const ClassIndex& whole, const Spacing& spacing, size_t count,
                              uint64_t draw) {
  const std::vector<Candidate> drawn = drawCandidates(whole, count, draw);
  std::vector<std::optional<Trial>> held(drawn.size());
  parallelFor(drawn.size(), [&](size_t i) { held[i] = tryWithout(drawn[i], whole, spacing); });
  std::vector<Trial> trials;
  for (const std::optional<Trial>& each : held) {
    if (each) trials.push_back(*each);
  }
  return trials;
}

}  // namespace atlas::embeddings
