// Learning and answering. Saving, merging and forgetting are in neuron_pages.cpp.
#include "atlas/neuron/neuron.hpp"

#include <algorithm>
#include <set>

#include "atlas/math/threads.hpp"

namespace atlas {
namespace {

// A young chart explains its class badly, and would teach the vote to distrust charts.
constexpr uint64_t kExamplesPerDirection = 4;
// A step of two or three weights needs no more than this many examples of a lesson.
constexpr size_t kCalibrationSample = 24;
// Few enough to stay in the cache; enough that each page still gets several when there are many.
constexpr size_t kLeastRowsPerPass = 144;
constexpr size_t kMostRowsPerPass = 1440;

// The article's batch, for the rule that goes by batches.
constexpr size_t kReplayedBatch = 128;

size_t rowsPerPass(size_t pages) {
  return std::clamp(72 * pages, kLeastRowsPerPass, kMostRowsPerPass);
}

void checkOneLabelEach(ConstView inputs, std::span<const std::string> labels) {
  if (labels.size() != inputs.rows()) {
    fail("every image needs one label: got ", inputs.rows(), " images and ", labels.size(),
         " labels");
  }
}

}  // namespace

Neuron::Neuron(const Settings& settings) : Neuron(Atlas{settings, {}, {}}) {}

Neuron::Neuron(Atlas atlas) : atlas_(std::move(atlas)), encoder_(settings()), vote_(settings()) {
  if (settings().forks == ForkRule::windows) rule_ = WindowRule();
}

Step Neuron::learn(ConstView inputs, std::span<const std::string> labels) {
  checkLesson(inputs, labels);
  if (encoder_.awaitsLayer()) return gather(inputs, labels);
  if (pages() == 0) atlas_.fork();
  return feed(inputs, labels, [this](auto& rule, Batch&& batch) {
    return rule.observe(atlas_, std::move(batch), teacher());
  });
}

Step Neuron::learn(ConstView inputs, std::span<const std::string> labels, size_t page) {
  checkLesson(inputs, labels);
  if (page > pages()) fail("there is no page ", page, ": the neuron has ", pages());
  if (encoder_.awaitsLayer()) {
    Neuron frozen = *this;  // A refusal must leave the layer unlearned.
    frozen.freezeLayer(inputs);
    frozen.flush();
    const Step step = frozen.learn(inputs, labels, page);
    *this = std::move(frozen);
    return step;
  }
  const bool fresh = page == pages();
  Event event = Event::learned;
  if (fresh || page != atlas_.current) {
    if (fresh) checkRoomForPage(labels);
    flush();
    std::visit([](auto& rule) { rule.reset(); }, rule_);
    if (pages() > 0) event = fresh ? Event::forked : Event::returned;
    atlas_.current = page;
    if (fresh) atlas_.fork();
  }
  Step step = feed(inputs, labels, [this](auto& rule, Batch batch) {
    return rule.assign(atlas_, std::move(batch), teacher());
  });
  step.event = event;
  return step;
}

Step Neuron::gather(ConstView inputs, std::span<const std::string> labels) {
  if (firstImages_.size() + inputs.rows() >= kFirstImages) {
    const Step step = freezeLayer(inputs);
    return step.then(learn(inputs, labels));
  }
  firstImages_.images.append(inputs);
  for (const std::string& label : labels) firstImages_.labels.push_back(atlas_.labels.add(label));
  return {};
}

/// The layer learns from the images held and the first of `more`. The pages then learn those held.
Step Neuron::freezeLayer(ConstView more) {
  Matrix images = firstImages_.images;
  if (more.rows() > 0)
    images.append(more.rowRange(0, std::min(more.rows(), kFirstImages - images.rows())));
  encoder_.setLayer({settings().layer, images, settings().seed});

  std::vector<std::string> texts;
  texts.reserve(firstImages_.size());
  for (const Label label : firstImages_.labels) texts.push_back(labels()[label]);
  firstImages_ = {};
  atlas_.labels = {};
  Step step;
  for (size_t first = 0; first < texts.size(); first += kReplayedBatch) {
    const size_t count = std::min(kReplayedBatch, texts.size() - first);
    step = step.then(
        learn(images.view().rowRange(first, count), std::span(texts).subspan(first, count)));
  }
  return step;
}

Step Neuron::flush() {
  if (firstImages_.size() > 0) freezeLayer({});
  index_.dropDraft();
  return std::visit([this](auto& rule) { return rule.flush(atlas_, teacher()); }, rule_);
}

void Neuron::checkLesson(ConstView inputs, std::span<const std::string> labels) const {
  encoder_.check(inputs);
  if (inputs.rows() == 0) fail("there is no image to learn");
  checkOneLabelEach(inputs, labels);
  std::set<std::string_view> fresh;
  for (const std::string& label : labels) {
    Labels::check(label);
    if (!atlas_.labels.find(label)) fresh.insert(label);
  }
  Labels::checkCount(atlas_.labels.size() + fresh.size());
  if (!fresh.empty() && !atlas_.hasRoomFor(fresh.size())) {
    fail("the budget of ", settings().budget, " floats has no room for the new label \"",
         *fresh.begin(), "\"");
  }
}

void Neuron::checkRoomForPage(std::span<const std::string> labels) const {
  if (settings().budget == 0 && pages() + 1 < kMostPages) return;
  Neuron flushed = *this;  // What waits may itself take a page.
  flushed.flush();
  Atlas::checkPageCount(flushed.pages() + 1);
  if (!flushed.atlas_.hasRoomFor(std::set(labels.begin(), labels.end()).size())) {
    fail("the budget of ", settings().budget, " floats has no room for another page");
  }
}

/// Hands the rule the inputs as batches: whole, or a window at a time if it has windows anyway.
template <typename Decide>
Step Neuron::feed(ConstView inputs, std::span<const std::string> labels, const Decide& decide) {
  index_.dropDraft();
  const size_t labelsBefore = atlas_.labels.size();
  std::vector<Label> numbers;
  numbers.reserve(labels.size());
  for (const std::string& label : labels) numbers.push_back(atlas_.labels.add(label));

  const size_t most = settings().forks == ForkRule::windows ? kWindowSize : inputs.rows();
  Step step;
  for (size_t first = 0; first < inputs.rows(); first += most) {
    const size_t count = std::min(most, inputs.rows() - first);
    const auto own = std::span(numbers).subspan(first, count);
    Batch batch{encoder_.transform(inputs.rowRange(first, count)), {}, {own.begin(), own.end()}};
    batch.codes = encoder_.codes(batch.images);
    step = step.then(std::visit([&](auto& rule) { return decide(rule, std::move(batch)); }, rule_));
  }
  if (atlas_.labels.size() > labelsBefore) dropUnusedLabels();  // Those of a batch not learned.
  return step;
}

Teach Neuron::teacher() {
  return [this](const Lesson& lesson) { teachWithinBudget(lesson); };
}

/// A class that there is no room for on the lesson's page is learned where it already is.
void Neuron::teachWithinBudget(const Lesson& lesson) {
  if (settings().budget == 0) return teach(lesson);
  Rows kept;
  size_t added = 0;
  for (const auto& [label, rows] : rowsByLabel(lesson.batch.labels)) {
    const std::optional<size_t> home = atlas_.pageWith(label);
    const bool again = home && atlas_.pages[lesson.page].find(label) == nullptr;
    if (again && !atlas_.hasRoomFor(++added)) {
      teach({*home, lesson.batch.select(rows), {}});
    } else {
      kept.insert(kept.end(), rows.begin(), rows.end());
    }
  }
  std::ranges::sort(kept);
  teach(lesson.select(kept));
}

void Neuron::teach(const Lesson& lesson) {
  if (lesson.batch.size() == 0) return;
  if (settings().vote == VoteRule::calibrated && settings().charts && !settings().sharedAlone()) {
    calibrate(lesson);
  }
  if (settings().shared) atlas_.shared.observe(atlas_.pages[lesson.page], lesson.batch);
  atlas_.pages[lesson.page].learn(settings(), lesson.batch, lesson.own);
}

void Neuron::calibrate(const Lesson& lesson) {
  const Page& page = atlas_.pages[lesson.page];
  Rows rows = rowsWhere(lesson.batch.size(), [&](size_t row) {
    const Entry* entry = page.find(lesson.batch.labels[row]);
    return entry != nullptr && entry->examples() >= kExamplesPerDirection * settings().directions;
  });
  if (rows.empty()) return;
  // Evenly spread, since a lesson may be sorted by class.
  const size_t count = std::min(rows.size(), kCalibrationSample);
  for (size_t i = 0; i < count; ++i) rows[i] = rows[i * rows.size() / count];
  rows.resize(count);

  index_.refreshPages(atlas_);
  const Rows pages = index_.pagesBearingOn(lesson.page);
  const Scorer scorer{atlas_, encoder_, vote_, index_, false};
  std::vector<Evidence> evidence(count * labels().size());
  parallelRuns(count, count, [&](size_t first, size_t size) {
    const Batch part = lesson.batch.select(std::span(rows).subspan(first, size));
    std::ranges::copy(scorer.evidence(part, pages), &evidence[first * labels().size()]);
  });
  for (size_t i = 0; i < count; ++i) {
    const auto classes = std::span(evidence).subspan(i * labels().size(), labels().size());
    const Answer answer = answerFrom(classes, vote_, wariness_, settings(), index_.pages());
    wariness_.observe(answer.surprise, answer.probability);
  }
  vote_.calibrate(evidence, pick(lesson.batch.labels, rows));
}

Scorer Neuron::scorerFor(ConstView inputs) const {
  encoder_.check(inputs);
  if (labels().empty()) fail("the neuron has learned nothing yet: teach it before predicting");
  if (encoder_.awaitsLayer()) {
    fail("the patch layer has ", waiting(), " of its first ", kFirstImages,
         " images: teach more, or flush to make do with these");
  }
  index_.refreshAll(atlas_, window());
  return {atlas_, encoder_, vote_, index_, exhaustive_};
}

std::vector<Answer> Neuron::predict(ConstView inputs) const {
  const Scorer scorer = scorerFor(inputs);
  std::vector<Answer> answers(inputs.rows());
  parallelRuns(inputs.rows(), rowsPerPass(pages()), [&](size_t first, size_t count) {
    const std::vector<Evidence> evidence =
        scorer.evidence(encoder_.transform(inputs.rowRange(first, count)));
    for (size_t i = 0; i < count; ++i) {
      const auto classes = std::span(evidence).subspan(i * labels().size(), labels().size());
      answers[first + i] = answerFrom(classes, vote_, wariness_, settings(), index_.pages());
    }
  });
  return answers;
}

std::vector<size_t> Neuron::classify(ConstView inputs) const {
  const Scorer scorer = scorerFor(inputs);
  std::vector<size_t> best(inputs.rows());
  parallelRuns(inputs.rows(), rowsPerPass(pages()), [&](size_t first, size_t count) {
    scorer.classify(encoder_.transform(inputs.rowRange(first, count)),
                    std::span(best).subspan(first, count));
  });
  return best;
}

size_t Neuron::countCorrect(ConstView inputs, std::span<const std::string> truths) const {
  checkOneLabelEach(inputs, truths);
  const std::vector<size_t> best = classify(inputs);
  return rowsWhere(best.size(), [&](size_t row) { return labels()[best[row]] == truths[row]; })
      .size();
}

Explanation Neuron::explain(ConstRow input, const std::string& label) const {
  const Scorer scorer = scorerFor(asConstView(input));
  const Label wanted = atlas_.labels.at(label);
  const Matrix image = encoder_.transform(asConstView(input));
  const Evidence evidence = scorer.evidence(image)[wanted];
  const Entry* best = index_.pages()[evidence.chartPage]->find(wanted);
  if (best == nullptr || best->chart() == nullptr) fail("no chart can explain \"", label, "\"");
  return explainWith(*best, evidence, image[0], settings());
}

Parts Neuron::weights() const {
  const Parts all = vote_.weights();
  if (settings().sharedAlone()) return {.shared = all.shared};
  return {all.landmark, settings().charts ? all.chart : 0, settings().hull > 0 ? all.hull : 0,
          all.shared};
}

}  // namespace atlas
