#include "atlas/models/embeddings/local_fit.hpp"

#include <cmath>

#include "atlas/math/kernels.hpp"

namespace atlas::embeddings {
namespace {

// These were picked on validation data.
constexpr float kKernelSharpness = 2.2F;
constexpr float kKernelRidge = 0.05F;
constexpr Reach kGlance{.neighbours = 24, .classes = 8};
constexpr Reach kFullReach{.neighbours = 128, .classes = SIZE_MAX};

// The products of rounded rows cannot resolve a smaller variance.
constexpr float kLeastVariance = 1e-4F;
constexpr float kFarthest = 4;

/// The products among the neighbours, the contenders' means, the row and the centre, in that order.
struct Products {
  Products(const ClassIndex& index, const Neighbourhood& near)
      : neighbours(near.neighbours.size()),
        row(neighbours + near.contenders.size()),
        centre(row + 1) {
    std::vector<ShortRow> rows;
    rows.reserve(centre + 1);
    for (const Neighbourhood::Neighbour& each : near.neighbours) rows.push_back(each.row);
    for (const Label label : near.contenders) rows.push_back(index.means()[label]);
    rows.insert(rows.end(), {near.row, index.centre()});
    all = Matrix::uninitialized(rows.size(), rows.size());
    gram(rows, all);
  }

  /// (a − centre) · (b − centre).
  float centred(size_t a, size_t b) const {
    return (all[a][b] - all[a][centre]) - (all[b][centre] - all[centre][centre]);
  }

  size_t neighbours;
  size_t row;
  size_t centre;
  Matrix all;
};

Matrix systemOf(size_t unknowns, size_t columns) {
  return {unknowns, (columns + kEliminatedColumns - 1) / kEliminatedColumns * kEliminatedColumns};
}

/// Kernel ridge regression on the neighbours, with a target of 1 for a neighbour's own class.
/// Gives its prediction for each contender.
std::vector<float> kernelVotes(const Products& products, const Neighbourhood& near) {
  // These two keep the system well away from subnormal numbers, and from being singular.
  constexpr float kLeastKernel = 1e-6F;
  constexpr float kLeastRidge = 1e-3F;
  const size_t count = products.neighbours;
  const ConstView all = products.all;
  double sum = 0;
  for (size_t i = 0; i < count; ++i) sum += sumOf(all[i].first(count));
  const auto spread = static_cast<float>(1 - sum / static_cast<double>(count * count));
  const float sharpness = kKernelSharpness / std::max(spread, kLeastVariance);

  Matrix system = systemOf(count, count + 1);
  for (size_t i = 0; i < count; ++i) {
    const Row upper = system[i].subspan(i, count + 1 - i);
    std::ranges::copy(all[i].subspan(i, count - i), upper.begin());
    upper.back() = all[i][products.row];
    exponentials(upper, sharpness, upper, 1);
    for (float& kernel : upper) kernel += kLeastKernel;
    upper[0] += std::max(kKernelRidge / near.neighbours[i].weight, kLeastRidge);
  }
  eliminate(system, kLeastRidge);
  std::vector<float> shares(count);
  std::vector<float> votes(near.contenders.size());
  for (size_t i = count; i-- > 0;) {
    const ConstRow later = ConstRow(shares).subspan(i + 1);
    shares[i] =
        (system[i][count] - dot(system[i].subspan(i + 1, later.size()), later)) / system[i][i];
    votes[near.neighbours[i].contender] += shares[i];
  }
  return votes;
}

/// In variances, from the upper half of the residuals' products. The more they are correlated, the
/// more of their scatter lies along a few directions, and the more is gained by shrinking those.
float whiteningRidge(ConstView products) {
  // Picked on validation data.
  constexpr float kCorrelationOfUnitRidge = 0.012F;
  constexpr float kSmallestShare = 0.35F;
  constexpr float kLargestShare = 1.6F;
  const size_t count = products.rows();
  float trace = 0;
  float squares = 0;
  for (size_t i = 0; i < count; ++i) {
    trace += products[i][i];
    squares += squaredNorm(products[i].subspan(i + 1, count - i - 1));
  }
  if (squares <= 0) return kLargestShare;
  const auto size = static_cast<float>(count);
  const float ridge = kCorrelationOfUnitRidge * trace * trace * (size - 1) / (2 * size * squares);
  return std::clamp(ridge, kSmallestShare, kLargestShare);
}

/// The cosine between the row and each contender's mean, both taken from the centre, once the
/// directions in which the neighbours stray from their own classes' means have been shrunk. With
/// those residuals as the rows of R, by Woodbury's identity:
///
///     ⟨u, v⟩ = u · v − (R·u) · (R·Rᵀ + ridge)⁻¹ · (R·v)
std::vector<float> whitenedCosines(const Products& products, const Neighbourhood& near,
                                   float variance) {
  const size_t count = products.neighbours;
  const size_t contenders = near.contenders.size();
  Rows meanOf(count);
  for (size_t i = 0; i < count; ++i) meanOf[i] = count + near.neighbours[i].contender;

  Matrix system = systemOf(count, products.centre);
  std::vector<float> residual(products.all.cols());  // Its products with all.
  for (size_t i = 0; i < count; ++i) {
    subtract(residual, products.all[i], products.all[meanOf[i]]);
    const Row own = system[i];
    for (size_t j = i; j < count; ++j) own[j] = residual[j] - residual[meanOf[j]];
    for (size_t j = count; j < products.centre; ++j) own[j] = residual[j] - residual.back();
  }
  const float ridge = whiteningRidge(system) * std::max(variance, kLeastVariance);
  for (size_t i = 0; i < count; ++i)
    system[i][i] += ridge / std::min(near.neighbours[i].weight, 1.0F);
  eliminate(system, ridge);
  const ConstView solved = system.view().colRange(count, contenders + 1);
  std::vector<float> squares(contenders + 1);
  sumSquaresDown(solved, squares);
  std::vector<float> shared(contenders);
  for (size_t i = 0; i < count; ++i)
    addScaled(shared, solved[i].back(), solved[i].first(contenders));

  const auto lengthOf = [&](size_t place) {
    constexpr float kLeastSquare = 1e-6F;
    const float square = products.centred(count + place, count + place) - squares[place];
    return std::sqrt(std::max(square, 0.0F) + kLeastSquare);
  };
  std::vector<float> cosines(contenders);
  for (size_t i = 0; i < contenders; ++i) {
    const float product = products.centred(count + i, products.row) - shared[i];
    cosines[i] = std::clamp(product / (lengthOf(i) * lengthOf(contenders)), -1.0F, 1.0F);
  }
  return cosines;
}

/// Squared. A mean of absorbed examples stands for the nearest of them by its direction.
float gapToNearest(const Products& products) {
  float best = -1;
  for (size_t i = 0; i < products.neighbours; ++i)
    best = std::max(
        best, products.all[i][products.row] / std::sqrt(products.all[i][i] + kLeastVariance / 100));
  return std::clamp(2 - 2 * best, 0.0F, kFarthest);
}

float angleTerm(const ClassIndex::Class& own, float cosine) {
  return -own.allowance - own.gain * cosine;
}

/// What the two models make of a row's contenders.
struct Fit {
  Fit(const ClassIndex& index, const Neighbourhood& near) {
    const Products products(index, near);
    angles = whitenedCosines(products, near, index.variance());
    for (size_t i = 0; i < angles.size(); ++i)
      angles[i] = angleTerm(index[near.contenders[i]], angles[i]);
    votes = kernelVotes(products, near);
    gap = gapToNearest(products);
    rowOffset = std::max(products.centred(products.row, products.row), 0.0F);
    const ConstRow withCentre = products.all[products.centre];
    centreOnRow = withCentre[products.row] - withCentre[products.centre];
  }

  std::vector<float> angles;
  std::vector<float> votes;
  float gap;
  float rowOffset;    ///< ‖row − centre‖².
  float centreOnRow;  ///< (row − centre) · centre.
};

/// Whether the best contender leads so far that more neighbours would not change the answer. It
/// goes by the usual weights, since the fitted ones come from trials that ask this too.
bool isPlain(const ClassIndex& index, const Neighbourhood& near, const Fit& fit) {
  constexpr float kPlainLead = 4;  // In nats.
  const auto sharpness = static_cast<float>(usualSharpness(index));
  float best = kFar;
  float second = kFar;
  for (size_t i = 0; i < fit.angles.size(); ++i) {
    const float cost = sharpness * (fit.angles[i] - kUsualMix[kKernelTerm] * fit.votes[i]) -
                       index[near.contenders[i]].logPrior;
    second = std::min(second, std::max(best, cost));
    best = std::min(best, cost);
  }
  return second - best > kPlainLead;
}

void writeEvidence(const ClassIndex& index, const Neighbourhood& near, const Fit& fit,
                   const TermColumns& out, size_t outRow) {
  const float worst = fit.angles.empty() ? 0 : largestOf(fit.angles);
  for (size_t label = 0; label < index.size(); ++label) {
    const ClassIndex::Class& own = index[label];
    const Row terms = out.distances(outRow, label);
    // A class that does not contend is measured without whitening, and ranks after those that do.
    const float product = near.meanProducts[label] - own.centreProduct - fit.centreOnRow;
    const float cosine =
        std::clamp(product / std::sqrt(fit.rowOffset * own.offset + 1e-12F), -1.0F, 1.0F);
    terms[kAngleTerm] = std::max(angleTerm(own, cosine), worst);
    // The mean of few examples is off by their noise, which must not count against the class.
    terms[kMeanTerm] = fit.rowOffset - 2 * product + own.offset - own.noise;
    terms[kKernelTerm] = 0;
    terms[kPriorTerm] = -own.logPrior;
    out.match(outRow, label).distance = kFarthest;
  }
  for (size_t i = 0; i < fit.angles.size(); ++i) {
    const Label label = near.contenders[i];
    out.distances(outRow, label)[kAngleTerm] = fit.angles[i];
    out.distances(outRow, label)[kKernelTerm] = -fit.votes[i];
    out.match(outRow, label).distance = fit.gap;
  }
}

}  // namespace

double usualSharpness(const ClassIndex& index) {
  // Picked on validation data: the nats that a cosine of 1 is worth. Among few classes, chance
  // cosines are larger.
  constexpr double kUsualSharpness = 10.5;
  if (index.trustedClasses() == 0) return 0;
  const auto classes = static_cast<double>(index.trustedClasses());
  return kUsualSharpness / index.gain() * classes / (classes + 1.5);
}

std::vector<Neighbourhood> measureEvidence(const ClassIndex& index, std::span<const ShortRow> rows,
                                           bool exhaustive, const TermColumns& out) {
  std::vector<Neighbourhood> all = neighbourhoodsOf(index, rows, exhaustive);
  std::vector<Neighbourhood*> open(all.size());
  for (size_t row = 0; row < all.size(); ++row) open[row] = &all[row];
  const auto settle = [&](Reach reach, bool last) {
    findNeighbours(index, open, reach);
    std::erase_if(open, [&](Neighbourhood* near) {
      const Fit fit(index, *near);
      if (!last && !isPlain(index, *near, fit)) return false;
      near->cutShort = !last;
      writeEvidence(index, *near, fit, out, near - all.data());
      return true;
    });
  };
  if (!exhaustive && index.rows() > kFullReach.neighbours) settle(kGlance, false);
  settle(kFullReach, true);
  return all;
}

void addLessons(std::span<const Neighbourhood::Lesson> lessons, ConstRow weights,
                const TermColumns& out, size_t outRow) {
  // In nats: the least lead of a taught label over any other, and of the later of two equals.
  constexpr float kLeadOfTaught = 10;
  constexpr float kLeadOfLater = 1e-3F;
  const auto order = [](const Neighbourhood::Lesson& each) {
    return std::pair(static_cast<float>(each.weight), each.turn);
  };
  const Neighbourhood::Lesson best = std::ranges::max(lessons, {}, order);
  const std::vector<float> costs = out[outRow].costs(weights);
  const float target = leastOf(costs) - kLeadOfTaught;
  for (const auto& [label, weight, turn] : lessons) {
    const float behind = static_cast<float>(std::log(best.weight / weight)) +
                         (label == best.label ? 0 : kLeadOfLater);
    out.distances(outRow, label)[kTaughtTerm] = target + behind - costs[label];
  }
}

Strangeness strangenessOf(const ClassIndex& index, const RowEvidence& evidence) {
  float gap = kFarthest;
  float cosine = 0;
  for (size_t label = 0; label < index.size(); ++label) {
    const float distance = evidence.matches[label].distance;
    if (distance == kFarthest) continue;
    const float term = evidence.distances[label][kAngleTerm];
    gap = std::min(gap, distance);
    cosine = std::max(cosine, (angleTerm(index[label], 0) - term) / index[label].gain);
  }
  return {std::log(gap + kLeastVariance), cosine};
}

}  // namespace atlas::embeddings
