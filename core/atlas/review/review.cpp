// What a self-test comes to.
#include <algorithm>
#include <cmath>
#include <map>
#include <set>

#include "atlas/math/kernels.hpp"
#include "atlas/math/sorting.hpp"
#include "atlas/review/self_test.hpp"

namespace atlas {
namespace {

/// A pair is reported from this many mistakes, and this share of its rows.
constexpr uint64_t kLeastConfused = 2;
constexpr double kLeastConfusedShare = 0.02;
/// A row is a suspect if the answer is this many times as likely as its label.
constexpr float kSuspectOdds = 3;

std::vector<Review::Pair> confusedPairs(std::span<const Graded> answers,
                                        std::span<const Review::Class> classes) {
  std::map<std::pair<Label, Label>, uint64_t> counts;
  for (const Graded& each : answers) {
    if (!each.right()) counts[std::minmax(each.truth, each.answer)] += each.count;
  }
  std::vector<Review::Pair> pairs;
  for (const auto& [labels, confused] : counts) {
    const Review::Class& one = classes[labels.first];
    const Review::Class& other = classes[labels.second];
    const uint64_t count = one.count + other.count;
    if (confused >= kLeastConfused && shareOf(confused, count) >= kLeastConfusedShare)
      pairs.push_back({one.label, other.label, confused, count});
  }
  std::ranges::stable_sort(pairs, std::greater(), [](const Review::Pair& each) {
    return shareOf(each.confused, each.count);
  });
  return pairs;
}

/// A second opinion on labels. Wrong labels sway the answers for their neighbours, but hardly move
/// the mean of a class.
class MeansOpinion {
 public:
  explicit MeansOpinion(const SelfTest& test) : points_(test.points()) {
    for (const SelfTest::Example& each : test.examples()) labels_.push_back(each.label);
    means_ = classMeans(points_, labels_);
    sizes_.resize(means_.rows());
    for (const Label label : labels_) ++sizes_[label];
    std::vector<float> own;
    own.reserve(labels_.size());
    for (size_t i = 0; i < labels_.size(); ++i) own.push_back(distance(i, labels_[i]));
    usual_ = std::max(own[leastFirst(own, own.size() / 2 + 1).back()], 1e-12F);
  }

  /// Of the example's label, by a softmax of the distances to all means.
  float logProbability(size_t example) const {
    constexpr float kSharpness = 10;
    std::vector<float> distances;
    distances.reserve(means_.rows());
    for (Label label = 0; label < means_.rows(); ++label)
      distances.push_back(kSharpness * distance(example, label) / usual_);
    const float least = leastOf(distances);
    const float own = least - distances[labels_[example]];
    return own - std::log(exponentials(distances, -1, distances, least));
  }

 private:
  /// Squared, and to the mean without the example itself.
  float distance(size_t example, Label label) const {
    const float size = sizes_[label];
    const float stretch = label == labels_[example] && size > 1 ? size / (size - 1) : 1;
    return stretch * stretch * squaredDistance(points_[example], means_[label]);
  }

  ConstView points_;
  std::vector<Label> labels_;
  Matrix means_;
  std::vector<float> sizes_;
  float usual_ = 0;
};

/// The least likely label first, which confident learning calls self-confidence.
std::vector<Review::Suspect> suspectsOf(const SelfTest& test, const Rows& confirmedRows,
                                        bool byMeans) {
  const std::set<size_t> confirmed(confirmedRows.begin(), confirmedRows.end());
  const auto isConfirmed = [&](size_t row) { return confirmed.contains(row); };
  std::optional<MeansOpinion> means;
  if (byMeans && !test.examples().empty()) means.emplace(test);
  std::vector<Review::Suspect> suspects;
  std::vector<float> beliefs;
  for (size_t i = 0; i < test.examples().size(); ++i) {
    const SelfTest::Example& each = test.examples()[i];
    if (!each.reply || std::ranges::any_of(each.rows, isConfirmed)) continue;
    const auto& [answer, own] = *each.reply;
    if (answer.label == each.label || answer.probability < kSuspectOdds * own) continue;
    suspects.push_back({each.rows[0], Rows(each.rows.begin() + 1, each.rows.end()),
                        test.labels()[each.label], test.labels()[answer.label], answer.probability,
                        own});
    beliefs.push_back(std::log(std::max(own, 1e-30F)) + (means ? means->logProbability(i) : 0));
  }
  return pick(suspects, leastFirst(beliefs, beliefs.size()));
}

}  // namespace

Review reviewOf(const SelfTest& test, const ReviewOptions& options, bool byMeans) {
  Review review;
  review.untested = test.leftOut();
  std::vector<Graded> answers;
  std::map<size_t, double> groupSizes;
  for (size_t i = 0; i < test.examples().size(); ++i) {
    const SelfTest::Example& each = test.examples()[i];
    if (!each.reply) {
      review.untested += each.count;
      continue;
    }
    const Answer& answer = each.reply->answer;
    answers.push_back(
        {each.label, static_cast<Label>(answer.label), answer.probability, each.count});
    groupSizes[test.groups().of(i)] += each.count;
  }
  for (const ClassScore& score : classScores(answers, test.labels().size())) {
    review.classes.push_back({score, test.labels()[review.classes.size()]});
    review.count += score.count;
    review.correct += score.correct;
  }
  // The rows of a group are right or wrong together, so they count for fewer (Kish).
  double squares = 0;
  for (const auto& [group, size] : groupSizes) squares += size * size;
  const auto count = static_cast<double>(review.count);
  if (review.count > 0)
    review.interval = wilsonInterval(review.accuracy(), count * count / squares);
  review.confused = confusedPairs(answers, review.classes);
  review.suspects = suspectsOf(test, options.confirmed, byMeans);
  return review;
}

}  // namespace atlas
