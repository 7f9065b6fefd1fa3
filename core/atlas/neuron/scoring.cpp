#include "atlas/neuron/scoring.hpp"

#include <algorithm>
#include <utility>

#include "atlas/math/kernels.hpp"
#include "atlas/tune.hpp"

namespace atlas {
namespace {

// In the code, a class that its chart puts behind hardly ever makes up more cosine than this.
const float kMostCosineGain = tune("GAIN", 0.1F);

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

  void readPagesBearingOn(const Lesson& lesson, size_t first) {
    lesson_ = &lesson;
    lessonFirst_ = first;
    if (lesson.batch.codes.rows() > 0) {
      codes_ = lesson.batch.codes.view().rowRange(first, images_.rows());
    }
    for (size_t page = 0; page < scorer_.index.pages().size(); ++page) {
      if (scorer_.exhaustive || scorer_.index.bearsOn(page, lesson.page)) read(page, allRows());
    }
  }

  std::vector<Evidence> everyClass() && {
    if (settings_.space == LandmarkSpace::code || scorer_.exhaustive) {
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

  void bestClass(std::span<size_t> labels) && {
    std::vector<float> least(labels.size());
    for (size_t row = 0; row < labels.size(); ++row) {
      const ConstRow unexplained = ConstRow(leastUnexplained_).subspan(row * classes_, classes_);
      labels[row] = std::ranges::min_element(unexplained) - unexplained.begin();
      least[row] = unexplained[labels[row]];
    }
    if (settings_.space == LandmarkSpace::code) {
      searchContendersInCode(least);
    } else {
      search([&](const Candidate& c) { return c.unexplained <= least[c.row]; });
      for (size_t row = 0; row < labels.size(); ++row) {
        least[row] = cost(evidence_[row * classes_ + labels[row]]);
      }
      search([&](const Candidate& c) { return weights_.chart * c.unexplained <= least[c.row]; });
    }
    for (size_t row = 0; row < labels.size(); ++row) {
      const auto classes = std::span(evidence_).subspan(row * classes_, classes_);
      const auto best =
          std::ranges::min_element(classes, {}, [this](const Evidence& e) { return cost(e); });
      if (best->found()) labels[row] = best - classes.begin();
    }
  }

 private:
  Rows allRows() const { return rowsBetween(0, images_.rows()); }
  size_t at(const Candidate& candidate) const { return candidate.row * classes_ + candidate.label; }
  float cost(const Evidence& evidence) const { return weights_.weigh(evidence.distances); }

  /// Makes sure that these rows have codes.
  void encode(const Rows& rows) {
    if (codes_.rows() > 0 || settings_.space != LandmarkSpace::code) return;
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
    Reading reading{page, {}, {}, Matrix(rows.size(), entries.size())};
    if (settings_.charts) {
      const Matrix& frames = scorer_.index.leaf(page).frames;
      reading.products = rows.size() == images_.rows()
                             ? product(images_, frames)
                             : product(Matrix::gather(images_, rows), frames);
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

  /// An image whose charts leave one contender needs neither code nor landmarks.
  void searchContendersInCode(ConstRow least) {
    const float margin = kMostCosineGain * weights_.landmark / weights_.chart;
    const auto contends = [&](size_t row, size_t label) {
      return leastUnexplained_[row * classes_ + label] <= least[row] + margin;
    };
    const Rows open = rowsWhere(images_.rows(), [&](size_t row) {
      size_t contenders = 0;
      for (size_t label = 0; label < classes_; ++label) contenders += contends(row, label) ? 1 : 0;
      return contenders > 1;
    });
    if (open.empty()) return;
    std::vector<uint8_t> isOpen(images_.rows());
    for (const size_t row : open) isOpen[row] = 1;
    encode(open);
    search([&](const Candidate& c) { return isOpen[c.row] != 0 && contends(c.row, c.label); });
  }

  /// Searches the landmarks of the candidates that are `wanted` and have not been searched.
  template <typename Wanted>
  void search(const Wanted& wanted) {
    Rows chosen;
    for (Reading& reading : readings_) {
      const std::span<const Entry> entries = scorer_.index.pages()[reading.page]->entries();
      for (size_t e = 0, column = 0; e < entries.size(); ++e) {
        chosen.clear();
        for (size_t i = 0; i < reading.rows.size(); ++i) {
          const Candidate candidate{reading.rows[i], entries[e].label(), reading.unexplained[i][e]};
          if (candidate.unexplained != kFar && wanted(candidate)) chosen.push_back(i);
        }
        if (!chosen.empty()) record(reading, e, chosen, nearest(reading, e, column, chosen));
        if (settings_.charts) column += entries[e].chart()->frame().rows();
      }
    }
  }

  std::vector<Nearest> nearest(const Reading& reading, size_t e, size_t column,
                               const Rows& chosen) const {
    const Entry& entry = scorer_.index.pages()[reading.page]->entries()[e];
    if (lesson_ != nullptr && lesson_->page == reading.page && !lesson_->all.empty()) {
      std::vector<Nearest> known;
      known.reserve(chosen.size());
      for (const size_t row : chosen) known.push_back(lesson_->all[e][lessonFirst_ + row]);
      return known;
    }
    const bool inCode = settings_.space == LandmarkSpace::code;
    const ConstView queries =
        inCode ? codes_ : reading.products.view().colRange(column + 1, entry.chart()->rank());
    if (chosen.size() == queries.rows()) return entry.landmarks().nearest(queries, settings_.hull);
    const Matrix some = Matrix::gather(queries, inCode ? pick(reading.rows, chosen) : chosen);
    return entry.landmarks().nearest(some, settings_.hull);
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
      if (settings_.space == LandmarkSpace::code) {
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
  const Lesson* lesson_ = nullptr;
  size_t lessonFirst_ = 0;
  std::vector<float> energies_;
  std::vector<Reading> readings_;
  std::vector<float> leastUnexplained_;  ///< By row, then class, like `evidence_`.
  std::vector<Evidence> evidence_;
};

}  // namespace

std::vector<Evidence> Scorer::evidence(ConstView images) const {
  Pass pass(*this, images);
  pass.readShortlistedPages();
  return std::move(pass).everyClass();
}

std::vector<Evidence> Scorer::evidence(const Lesson& lesson, size_t first, size_t count) const {
  Pass pass(*this, lesson.batch.images.view().rowRange(first, count));
  pass.readPagesBearingOn(lesson, first);
  return std::move(pass).everyClass();
}

void Scorer::classify(ConstView images, std::span<size_t> labels) const {
  Pass pass(*this, images);
  pass.readShortlistedPages();
  if (!exhaustive && vote.settled()) return std::move(pass).bestClass(labels);

  const std::vector<Evidence> all = std::move(pass).everyClass();
  for (size_t row = 0; row < labels.size(); ++row) {
    const auto classes = std::span(all).subspan(row * atlas.labels.size(), atlas.labels.size());
    const Parts weights = vote.weightsFor(classes);
    const auto cost = [&](const Evidence& each) { return weights.weigh(each.distances); };
    labels[row] = std::ranges::min_element(classes, {}, cost) - classes.begin();
  }
}

}  // namespace atlas
