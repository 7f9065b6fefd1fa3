#include "atlas/neuron/entry.hpp"

#include <algorithm>

#include "atlas/math/kernels.hpp"

namespace atlas {

Entry::Entry(const Settings& settings, Label label)
    : label_(label), space_(settings.space), landmarks_(settings.space, settings.landmarks) {
  if (settings.charts) chart_.emplace(settings.inputSize, settings.directions);
}

std::vector<Nearest> Entry::nearest(const Batch& batch) const {
  if (!chart_ || space_ == LandmarkSpace::code) return landmarks_.nearest(batch.codes);
  const Chart::Placed placed = chart_->place(batch.images);
  std::vector<Nearest> found = landmarks_.nearest(placed.coordinates());
  for (size_t i = 0; i < found.size(); ++i) found[i].distance += placed.unexplained[i];
  return found;
}

void Entry::learn(const Batch& batch, std::vector<Nearest> nearest) {
  if (batch.size() <= examples_) {
    if (nearest.empty()) nearest = this->nearest(batch);
    return absorb(batch, nearest);
  }
  // A young class at most doubles in a step, so that it has a usual from its first batch on.
  for (size_t done = 0; done < batch.size();) {
    const auto count = static_cast<size_t>(std::clamp<uint64_t>(examples_, 1, batch.size() - done));
    const Batch part = batch.select(rowsBetween(done, done + count));
    absorb(part, examples_ > 0 ? this->nearest(part) : std::vector<Nearest>());
    done += count;
  }
}

void Entry::absorb(const Batch& batch, const std::vector<Nearest>& nearest) {
  for (size_t i = 0; i < nearest.size(); ++i) {
    // A repeat of an example that is still a landmark says nothing of how the class varies.
    const float scale = space_ == LandmarkSpace::code ? 1 : squaredNorm(batch.images[i]);
    if (nearest[i].distance > 1e-5F * scale) usual_.observe(nearest[i].distance);
  }
  if (chart_ && space_ == LandmarkSpace::chart) {
    landmarks_.turn(chart_->learnAndTurn(batch.images));
    landmarks_.learn(chart_->place(batch.images).coordinates(), nearest);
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
  landmarks_.read(in, chart_ && space_ == LandmarkSpace::chart ? chart_->rank() : kCodeSize);
}

}  // namespace atlas
