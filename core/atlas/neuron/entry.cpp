#include "atlas/neuron/entry.hpp"

#include <algorithm>

#include "atlas/math/kernels.hpp"

namespace atlas {

Entry::Entry(const Settings& settings, Label label)
    : label_(label), space_(settings.space), landmarks_(settings.space, settings.landmarks) {
  if (settings.charts) chart_.emplace(settings.features(), settings.directions);
}

std::vector<Nearest> Entry::nearest(const Batch& batch, std::span<const size_t> rows) const {
  if (!chart_ || !onChart()) return landmarks_.nearest(Matrix::gather(batch.codes, rows));
  const Chart::Placed placed = chart_->place(Matrix::gather(batch.images, rows));
  std::vector<Nearest> found = landmarks_.nearest(placed.coordinates());
  for (size_t i = 0; i < found.size(); ++i) found[i].distance += placed.unexplained[i];
  return found;
}

void Entry::learn(const Batch& batch, std::span<const size_t> rows,
                  const std::vector<Nearest>& nearest) {
  const size_t landmarksBefore = landmarks_.size();
  while (!rows.empty()) {
    const size_t most = chart_ && onChart() ? chart_->rowsInNextStep(rows.size()) : rows.size();
    // A young class at most doubles in a step, so that it has a usual from its first batch on.
    const auto step = rows.first(static_cast<size_t>(std::clamp<uint64_t>(examples_, 1, most)));
    rows = rows.subspan(step.size());
    if (examples_ == 0) {
      absorb(batch.select(step), {});
    } else {
      const bool known = !nearest.empty() && landmarks_.size() == landmarksBefore;
      absorb(batch.select(step), known ? pick(nearest, step) : this->nearest(batch, step));
    }
  }
}

void Entry::absorb(const Batch& batch, const std::vector<Nearest>& nearest) {
  for (size_t i = 0; i < nearest.size(); ++i) {
    // A repeat of an example that is still a landmark says nothing of how the class varies.
    const float scale = onChart() ? squaredNorm(batch.images[i]) : 1;
    if (nearest[i].distance > 1e-5F * scale) usual_.observe(nearest[i].distance);
  }
  if (chart_ && onChart()) {
    const Chart::Turn turn = chart_->learnAndTurn(batch.images);
    landmarks_.turn(turn);
    landmarks_.learn(turn.coordinates, nearest);
  } else {
    if (chart_) chart_->learn(batch.images);
    landmarks_.learn(batch.codes, nearest);
  }
  examples_ += batch.size();
}

void Entry::write(Writer& out) const {
  out.u64(examples_);
  usual_.write(out);
  if (chart_) chart_->write(out);
  landmarks_.write(out);
}

void Entry::read(Reader& in) {
  examples_ = in.u64();
  Reader::require(examples_ > 0);
  usual_.read(in);
  if (chart_) chart_->read(in);
  landmarks_.read(in, chart_ && onChart() ? chart_->rank() : kCodeSize);
}

}  // namespace atlas
