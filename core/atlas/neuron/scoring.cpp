#include "atlas/neuron/scoring.hpp"

#include <algorithm>
#include <utility>

#include "atlas/math/kernels.hpp"

namespace atlas {
namespace {

// In the code, a class that its chart puts behind hardly ever makes up more cosine than this.
constexpr float kMostCosineGain = 0.1F;
// On the chart, it hardly ever makes up more than this share of the leader's landmark distance.
constexpr float kMostShareGained = 0.55F;

/// One entry's chart on one image.
struct Candidate {
  size_t row;
  Label label;
  float unexplained;
};

/// One page's charts on the images that it scores.
struct Reading {
  size_t page;
  Rows rows;
  Matrix products;
  Matrix unexplained;  ///< A column for each entry. `kFar` once its landmarks have been searched.
};

/// The scoring of one block of images: first the charts, then the landmarks that still matter.
class Pass {
 public:
  Pass(const Scorer& scorer, ConstView images)
      : scorer_(scorer),
        settings_(scorer.atlas.settings),
        weights_(scorer.vote.weights()),
        classes_(scorer.atlas.labels.size()),
        images_(images),
        energies_(images.rows()),
        leastUnexplained_(images.rows() * classes_, kFar),
        evidence_(images.rows() * classes_) {
    for (size_t row = 0; row < images.rows(); ++row) energies_[row] = squaredNorm(images[row]);
  }

  void readShortlistedPages() {
    std::vector<Rows> rows;
    if (scorer_.exhaustive) {
      rows.assign(scorer_.index.pages().size(), allRows());
    } else if (settings_.charts) {
      rows = scorer_.index.shortlist().choose(images_, energies_);
    } else {
      encode(allRows());
      rows = scorer_.index.shortlist().choose(codes_, std::vector<float>(images_.rows(), 1));
    }
    for (size_t page = 0; page < rows.size(); ++page) read(page, std::move(rows[page]));
  }

  void readPages(const Rows& pages, ConstView codes) {
    codes_ = codes;
    for (const size_t page : pages) read(page, allRows());
  }

  std::vector<Evidence> everyClass() && {
    if (inCode() || scorer_.exhaustive) {
      encode(allRows());
      search([](const Candidate&) { return true; });
    } else {
      // What a chart leaves unexplained is a lower bound on its entry's cost.
      search([&](const Candidate& c) { return c.unexplained <= leastUnexplained_[at(c)]; });
      search([&](const Candidate& c) {
        return weights_.chart * c.unexplained < cost(evidence_[at(c)]);
      });
    }
    return std::move(evidence_);
  }

  /// The charts name a leader. Landmarks are searched only where another class contends.
  void bestClass(std::span<size_t> labels) && {
    std::vector<float> limits(labels.size());
    for (size_t row = 0; row < labels.size(); ++row) {
      const ConstRow unexplained = leastUnexplained(row);
      labels[row] = std::ranges::min_element(unexplained) - unexplained.begin();
      limits[row] = unexplained[labels[row]];
    }
    addMargins(limits);
    const Rows open = rowsWhere(labels.size(), [&](size_t row) {
      const auto contends = [&](float unexplained) { return unexplained <= limits[row]; };
      if (std::ranges::count_if(leastUnexplained(row), contends) > 1) return true;
      limits[row] = -1;
      return false;
    });
    if (open.empty()) return;
    encode(open);
    search([&](const Candidate& c) {
      return (inCode() ? leastUnexplained_[at(c)] : c.unexplained) <= limits[c.row];
    });
    for (const size_t row : open) {
      const auto classes = std::span(evidence_).subspan(row * classes_, classes_);
      const auto best =
          std::ranges::min_element(classes, {}, [this](const Evidence& e) { return cost(e); });
      if (best->found()) labels[row] = best - classes.begin();
    }
  }

 private:
  bool inCode() const { return settings_.space == LandmarkSpace::code; }
  ConstRow leastUnexplained(size_t row) const {
    return ConstRow(leastUnexplained_).subspan(row * classes_, classes_);
  }
  Rows allRows() const { return rowsBetween(0, images_.rows()); }
  size_t at(const Candidate& candidate) const { return candidate.row * classes_ + candidate.label; }
  float cost(const Evidence& evidence) const { return weights_.weigh(evidence.distances); }

  /// Makes sure that these rows have codes.
  void encode(const Rows& rows) {
    if (codes_.rows() > 0 || !inCode()) return;
    if (rows.size() == images_.rows()) {
      ownCodes_ = scorer_.encoder.codes(images_);
    } else {
      const Matrix some = scorer_.encoder.codes(Matrix::gather(images_, rows));
      ownCodes_ = Matrix::uninitialized(images_.rows(), kCodeSize);
      for (size_t i = 0; i < rows.size(); ++i)
        std::ranges::copy(some[i], ownCodes_[rows[i]].begin());
    }
    codes_ = ownCodes_;
  }

  void read(size_t page, Rows rows) {
    const std::span<const Entry> entries = scorer_.index.pages()[page]->entries();
    if (rows.empty() || entries.empty()) return;
    for (const Entry& entry : entries) young_ |= entry.landmarks().size() < settings_.landmarks;
    Reading reading{page, {}, {}, Matrix(rows.size(), entries.size())};
    if (settings_.charts) {
      reading.products = rows.size() == images_.rows()
                             ? scorer_.index.products(page, images_)
                             : scorer_.index.products(page, Matrix::gather(images_, rows));
    }
    for (size_t i = 0; i < rows.size(); ++i) {
      for (size_t e = 0, column = 0; e < entries.size(); ++e) {
        float& unexplained = reading.unexplained[i][e];
        if (const Chart* chart = entries[e].chart()) {
          unexplained = chart->place(reading.products[i].subspan(column), energies_[rows[i]]);
          column += chart->frame().rows();
        }
        const size_t cell = rows[i] * classes_ + entries[e].label();
        if (unexplained < leastUnexplained_[cell]) {
          leastUnexplained_[cell] = unexplained;
          evidence_[cell].chartPage = static_cast<uint32_t>(page);
        }
      }
    }
    reading.rows = std::move(rows);
    readings_.push_back(std::move(reading));
  }

  /// Adds to each leader's unexplained distance what landmarks could still make up against it.
  void addMargins(Row limits) const {
    if (inCode()) {
      const float gain = young_ ? 1 : kMostCosineGain;
      for (float& limit : limits) limit += gain * weights_.landmark / weights_.chart;
      return;
    }
    const float share = young_ ? 1 : kMostShareGained;
    const float factor = share * (weights_.landmark + weights_.hull) / weights_.chart;
    const std::vector<float> least(limits.begin(), limits.end());
    const auto leads = [&](const Candidate& c) { return c.unexplained <= least[c.row]; };
    visit(leads, [&](size_t r, size_t e, size_t column, const Rows& chosen) {
      const std::vector<Nearest> found = nearest(readings_[r], e, column, chosen, 0);
      for (size_t n = 0; n < chosen.size(); ++n) {
        const size_t row = readings_[r].rows[chosen[n]];
        limits[row] = std::max(limits[row], least[row] + factor * found[n].distance);
      }
    });
  }

  /// Searches the landmarks of the candidates that are `wanted` and have not been searched.
  template <typename Wanted>
  void search(const Wanted& wanted) {
    visit(wanted, [&](size_t r, size_t e, size_t column, const Rows& chosen) {
      record(readings_[r], e, chosen, nearest(readings_[r], e, column, chosen, settings_.hull));
    });
  }

  /// Entry by entry: act(reading, entry, its first column of products, the reading's chosen rows).
  template <typename Wanted, typename Act>
  void visit(const Wanted& wanted, const Act& act) const {
    Rows chosen;
    for (size_t r = 0; r < readings_.size(); ++r) {
      const Reading& reading = readings_[r];
      const std::span<const Entry> entries = scorer_.index.pages()[reading.page]->entries();
      for (size_t e = 0, column = 0; e < entries.size(); ++e) {
        chosen.clear();
        for (size_t i = 0; i < reading.rows.size(); ++i) {
          const Candidate candidate{reading.rows[i], entries[e].label(), reading.unexplained[i][e]};
          if (candidate.unexplained != kFar && wanted(candidate)) chosen.push_back(i);
        }
        if (!chosen.empty()) act(r, e, column, chosen);
        if (settings_.charts) column += entries[e].chart()->frame().rows();
      }
    }
  }

  std::vector<Nearest> nearest(const Reading& reading, size_t e, size_t column, const Rows& chosen,
                               size_t hull) const {
    const Entry& entry = scorer_.index.pages()[reading.page]->entries()[e];
    const ConstView queries =
        inCode() ? codes_ : reading.products.view().colRange(column + 1, entry.chart()->rank());
    if (chosen.size() == queries.rows()) return entry.landmarks().nearest(queries, hull);
    const Matrix some = Matrix::gather(queries, inCode() ? pick(reading.rows, chosen) : chosen);
    return entry.landmarks().nearest(some, hull);
  }

  /// In the code, the best chart and the nearest landmark may come from different pages. On the
  /// chart a landmark's distance means something only beside that chart's own.
  void record(Reading& reading, size_t e, const Rows& chosen, const std::vector<Nearest>& found) {
    const Label label = scorer_.index.pages()[reading.page]->entries()[e].label();
    const auto page = static_cast<uint32_t>(reading.page);
    for (size_t n = 0; n < chosen.size(); ++n) {
      const size_t cell = reading.rows[chosen[n]] * classes_ + label;
      const float unexplained = std::exchange(reading.unexplained[chosen[n]][e], kFar);
      Evidence& best = evidence_[cell];
      if (inCode()) {
        if (found[n].distance >= best.distances.landmark) continue;
        best = {
            {found[n].distance, leastUnexplained_[cell], 0}, page, found[n].index, best.chartPage};
      } else {
        const Evidence here{
            {found[n].distance, unexplained, found[n].hull}, page, found[n].index, page};
        if (cost(here) < cost(best)) best = here;
      }
    }
  }

  const Scorer& scorer_;
  const Settings& settings_;
  Parts weights_;
  size_t classes_;
  ConstView images_;
  ConstView codes_;
  Matrix ownCodes_;
  bool young_ =
      false;  ///< Some entry has not filled its landmarks, and may follow no rule of thumb.
  std::vector<float> energies_;
  std::vector<Reading> readings_;
  std::vector<float> leastUnexplained_;  ///< By row, then class, like `evidence_`.
  std::vector<Evidence> evidence_;
};

/// A class is as likely as its likeliest mean on any page.
void addShared(const Index& index, ConstView images, std::span<Evidence> evidence) {
  const Matrix likelihoods = index.discriminant().likelihoods(images);
  const size_t classes = evidence.size() / images.rows();
  for (Evidence& each : evidence) each.distances.shared = std::numeric_limits<float>::max();
  for (size_t row = 0; row < images.rows(); ++row) {
    const float best = std::ranges::max(likelihoods[row]);
    for (size_t mean = 0; const Page* page : index.pages()) {
      for (const Entry& entry : page->entries()) {
        float& distance = evidence[row * classes + entry.label()].distances.shared;
        distance = std::min(distance, best - likelihoods[row][mean++]);
      }
    }
  }
}

}  // namespace

std::vector<Evidence> Scorer::evidence(ConstView images) const {
  Pass pass(*this, images);
  pass.readShortlistedPages();
  std::vector<Evidence> all = std::move(pass).everyClass();
  if (atlas.settings.shared) addShared(index, images, all);
  return all;
}

std::vector<Evidence> Scorer::evidence(const Batch& batch, const Rows& pages) const {
  Pass pass(*this, batch.images);
  pass.readPages(pages, batch.codes);
  return std::move(pass).everyClass();
}

void Scorer::classify(ConstView images, std::span<size_t> labels) const {
  if (!exhaustive && vote.settled() && !atlas.settings.shared) {
    Pass pass(*this, images);
    pass.readShortlistedPages();
    return std::move(pass).bestClass(labels);
  }
  const std::vector<Evidence> all = evidence(images);
  for (size_t row = 0; row < labels.size(); ++row) {
    const auto classes = std::span(all).subspan(row * atlas.labels.size(), atlas.labels.size());
    const Parts weights = vote.weightsFor(classes);
    const auto cost = [&](const Evidence& each) { return weights.weigh(each.distances); };
    labels[row] = std::ranges::min_element(classes, {}, cost) - classes.begin();
  }
}

}  // namespace atlas
