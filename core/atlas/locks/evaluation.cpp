#include "atlas/locks/evaluation.hpp"

#include <algorithm>

#include "atlas/error.hpp"

namespace atlas::locks {

Evaluation::Evaluation(Machine& machine, size_t rounds, const Ordeal& ordeal)
    : machine_(machine), rounds_(rounds), ordeal_(ordeal), disagreement_(machine.pairs().size()) {
  ordeal.check();
  const Hierarchy& hierarchy = machine.hierarchy();
  for (size_t level = 0; level < hierarchy.levels(); ++level)
    parsed_.emplace_back(hierarchy[level].size());
  copied_ = unagreed_ = parsed_;
}

void Evaluation::count(Tallies& tallies, const Maps& answers, const Maps& truths) const {
  for (size_t level = 0; level < parsed_.size(); ++level) {
    for (size_t pixel = 0; pixel < truths[level].size(); ++pixel) {
      const uint8_t truth = truths[level][pixel];
      const uint8_t answer = answers[level][pixel];
      if (truth == kIgnored) continue;
      ++tallies[level][truth].truths;
      if (answer != kIgnored) ++tallies[level][answer].answers;
      if (answer == truth) ++tallies[level][truth].right;
    }
  }
}

void Evaluation::add(const Sight& sight) {
  const Maps truths = mapsOf(machine_.hierarchy(), sight.glimpse().labels);
  const Parse parsed = parse(machine_, sight, rounds_, pass_);
  count(parsed_, parsed.maps, truths);
  count(copied_, mapsOf(machine_.hierarchy(), machine_.taught()), truths);
  count(unagreed_, rounds_ == 0 ? parsed.maps : parse(machine_, sight, 0, pass_).maps, truths);
  valid_ += parsed.validPaths;
  for (size_t pair = 0; pair < disagreement_.size(); ++pair)
    disagreement_[pair] += parsed.disagreement[pair];
  ++pictures_;
}

Scores Evaluation::scoresOf(const Tallies& tallies) {
  Scores scores;
  for (const std::vector<Tally>& level : tallies) {
    Tally all;
    double overlaps = 0;
    double named = 0;
    for (const auto& [right, truths, answers] : level) {
      if (truths + answers == 0) continue;
      all.right += right;
      all.truths += truths;
      overlaps += right / (truths + answers - right);
      ++named;
    }
    if (all.truths == 0) fail("there is no labelled pixel to score");
    scores.accuracy.push_back(all.right / all.truths);
    scores.miou.push_back(overlaps / named);
  }
  return scores;
}

Report Evaluation::report() {
  Tallies majority = parsed_;
  for (std::vector<Tally>& level : majority) {
    Tally& commonest = *std::ranges::max_element(level, {}, &Tally::truths);
    double pixels = 0;
    for (Tally& tally : level) {
      pixels += tally.truths;
      tally.right = tally.answers = 0;
    }
    commonest = {commonest.truths, commonest.truths, pixels};
  }
  Report report{pictures_,
                scoresOf(parsed_),
                scoresOf(majority),
                scoresOf(copied_),
                scoresOf(unagreed_),
                0,
                {},
                {}};
  report.validPaths =
      static_cast<double>(valid_) / static_cast<double>(pictures_ * machine_.taught().size());
  for (size_t pair = 0; pair < disagreement_.size(); ++pair) {
    report.disagreement.push_back(disagreement_[pair] / static_cast<double>(pictures_));
    report.misalignment.push_back(machine_.pairs()[pair].misalignment(pass_.inner));
  }
  return report;
}

}  // namespace atlas::locks
