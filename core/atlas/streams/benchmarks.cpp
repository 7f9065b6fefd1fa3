#include "atlas/streams/benchmarks.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <set>
#include <utility>

#include "atlas/error.hpp"
#include "atlas/streams/draws.hpp"

namespace atlas {
namespace {

constexpr size_t kVisits = 3;
constexpr size_t kDriftDegrees = 30;
constexpr size_t kBlurredPart = 5;
constexpr double kWrongShare = 0.1;
constexpr double kRarestShare = 0.01;

/// Changes a task's list: edit(examples, task).
using Edit = std::function<void(Examples&, size_t)>;

void applyEdit(std::function<Examples()>& list, size_t task, const Edit& edit) {
  list = [original = list, task, edit] {
    Examples examples = original();
    edit(examples, task);
    return examples;
  };
}

void editTraining(Stream& stream, const Edit& edit) {
  for (size_t t = 0; t < stream.tasks.size(); ++t) applyEdit(stream.tasks[t].training, t, edit);
}

void editTest(Stream& stream, const Edit& edit) {
  for (size_t t = 0; t < stream.tasks.size(); ++t) applyEdit(stream.tasks[t].test, t, edit);
}

/// Keeps the first `quotas[c]` examples of each class c.
void keepFirst(Examples& examples, std::vector<size_t> quotas) {
  size_t kept = 0;
  for (const Example example : examples) {
    if (quotas[example.label] == 0) continue;
    --quotas[example.label];
    examples[kept++] = example;
  }
  examples.resize(kept);
}

std::vector<int> classesOf(const std::vector<Data>& tasks) {
  std::set<int> labels;
  for (const Data& data : tasks) {
    labels.insert(data.training->labels.begin(), data.training->labels.end());
    labels.insert(data.test->labels.begin(), data.test->labels.end());
  }
  return {labels.begin(), labels.end()};
}

/// Adds a source, and returns the list of all its images.
std::function<Examples()> addSource(Stream& stream, const Source& source) {
  const auto index = static_cast<uint32_t>(stream.sources.size());
  stream.sources.push_back(source);
  return [index, data = source.data, classes = stream.classes] {
    Examples examples(data->size());
    for (uint32_t row = 0; row < examples.size(); ++row) {
      const auto label = std::ranges::lower_bound(classes, data->labels[row]) - classes.begin();
      examples[row] = {index, row, static_cast<uint32_t>(label)};
    }
    return examples;
  };
}

void addTask(Stream& stream, const Data& data, const World& look, const StreamOptions& options) {
  const size_t world = stream.tasks.size();
  Task task{world, addSource(stream, {data.training, look, world}),
            addSource(stream, {data.test, look, world})};
  applyEdit(task.training, world,
            [options, classes = stream.classes.size()](Examples& examples, size_t t) {
              Random random = draws(options.seed, Draw::order, t);
              if (options.shuffle) random.shuffle(std::span(examples));
              const size_t all = examples.size();
              keepFirst(examples, std::vector(classes, options.perClass));
              // Or the task would end with the class that was last to fill its quota.
              if (options.shuffle && examples.size() < all) random.shuffle(std::span(examples));
            });
  stream.tasks.push_back(std::move(task));
}

/// The whole data set once in each world.
Stream repeated(const Data& data, const StreamOptions& options,
                const std::function<World(size_t)>& look) {
  Stream stream{{}, {}, classesOf({data})};
  for (size_t w = 0; w < options.worlds; ++w) addTask(stream, data, look(w), options);
  return stream;
}

Stream plain(const Data& data, const StreamOptions& options) {
  return repeated(data, options, [&](size_t) { return World::plain(data.test->inputSize()); });
}

Stream permuted(const Data& data, const StreamOptions& options) {
  return repeated(data, options, [&](size_t w) {
    return World::permuted(data.test->inputSize(), options.seed, w);
  });
}

Stream rotated(const Data& data, const StreamOptions& options) {
  return repeated(data, options, [&](size_t w) {
    const double degrees = draws(options.seed, Draw::angle, w).uniform(0, 180);
    return World::rotated(data.test->height, data.test->width, degrees);
  });
}

Stream split(const Data& data, const StreamOptions& options) {
  const size_t classes = classesOf({data}).size();
  if (classes % options.worlds != 0) {
    fail(classes, " classes do not split evenly into ", options.worlds, " worlds");
  }
  const Edit ownClasses = [each = classes / options.worlds](Examples& examples, size_t t) {
    std::erase_if(examples, [&](const Example& example) { return example.label / each != t; });
  };
  Stream stream = plain(data, options);
  editTraining(stream, ownClasses);
  editTest(stream, ownClasses);
  return stream;
}

/// The worlds take turns, and each visit brings another part of a world's images.
Stream recurring(const Data& data, const StreamOptions& options) {
  Stream stream = permuted(data, options);
  const std::vector<Task> round = stream.tasks;
  for (size_t visit = 1; visit < kVisits; ++visit) {
    stream.tasks.insert(stream.tasks.end(), round.begin(), round.end());
  }
  const Edit ownPart = [worlds = options.worlds](Examples& examples, size_t t) {
    const size_t visit = t / worlds;
    const size_t first = examples.size() * visit / kVisits;
    const auto part = std::span(examples).first(examples.size() * (visit + 1) / kVisits);
    examples = Examples(part.subspan(first).begin(), part.end());
  };
  editTraining(stream, ownPart);
  editTest(stream, ownPart);
  return stream;
}

/// The images turn a degree at a time, with no jump between tasks.
Stream drifting(const Data& data, const StreamOptions& options) {
  Stream stream = plain(data, options);
  const auto turning = [&](const SharedDataset& images) -> Edit {
    const size_t first = stream.sources.size();
    for (size_t degrees = 0; degrees < options.worlds * kDriftDegrees; ++degrees) {
      const World look =
          World::rotated(images->height, images->width, static_cast<double>(degrees));
      stream.sources.push_back({images, look, degrees / kDriftDegrees});
    }
    return [first](Examples& examples, size_t t) {
      for (size_t i = 0; i < examples.size(); ++i) {
        const size_t degrees = t * kDriftDegrees + i * kDriftDegrees / examples.size();
        examples[i].source = static_cast<uint32_t>(first + degrees);
      }
    };
  };
  editTraining(stream, turning(data.training));
  editTest(stream, turning(data.test));
  return stream;
}

/// The end of one task and the start of the next, whose share rises linearly from 0 to 1.
Examples crossfade(const Examples& before, const Examples& after, Random random) {
  const size_t length = before.size() / kBlurredPart;
  std::vector<std::pair<double, Example>> timed;
  for (size_t i = 0; i < length; ++i) {
    timed.emplace_back(1 - std::sqrt(random.uniform()), before[before.size() - 1 - i]);
    timed.emplace_back(std::sqrt(random.uniform()), after[i]);
  }
  std::ranges::sort(timed, [](const auto& a, const auto& b) { return a.first < b.first; });
  Examples mixed;
  for (const auto& [time, example] : timed) mixed.push_back(example);
  return mixed;
}

Stream blurred(const Data& data, const StreamOptions& options) {
  Stream stream = permuted(data, options);
  const auto sharp = std::make_shared<const std::vector<Task>>(stream.tasks);
  editTraining(stream, [sharp, seed = options.seed](Examples& examples, size_t t) {
    const auto fadeInto = [&](size_t next) {
      return crossfade((*sharp)[next - 1].training(), (*sharp)[next].training(),
                       draws(seed, Draw::mixing, next));
    };
    const size_t length = examples.size() / kBlurredPart;
    if (t > 0) {
      const Examples fade = fadeInto(t);
      std::ranges::copy(std::span(fade).last(length), examples.begin());
    }
    if (t + 1 < sharp->size()) {
      const Examples fade = fadeInto(t + 1);
      std::ranges::copy(std::span(fade).first(length), std::span(examples).last(length).begin());
    }
  });
  return stream;
}

Stream noisy(const Data& data, const StreamOptions& options) {
  Stream stream = permuted(data, options);
  const size_t classes = stream.classes.size();
  if (classes < 2) fail("wrong labels need at least two classes");
  editTraining(stream, [classes, seed = options.seed](Examples& examples, size_t t) {
    Random random = draws(seed, Draw::labels, t);
    for (Example& example : examples) {
      if (random.uniform() >= kWrongShare) continue;
      const size_t other = (example.label + 1 + random.below(classes - 1)) % classes;
      example.label = static_cast<uint32_t>(other);
    }
  });
  return stream;
}

/// Class sizes fall geometrically, in another order in each world. The tests stay balanced.
Stream unequal(const Data& data, const StreamOptions& options) {
  Stream stream = permuted(data, options);
  const size_t classes = stream.classes.size();
  editTraining(stream, [classes, seed = options.seed](Examples& examples, size_t t) {
    std::vector<size_t> quotas(classes);
    for (const Example& example : examples) ++quotas[example.label];
    const double step = std::pow(kRarestShare, 1 / std::max(1.0, static_cast<double>(classes) - 1));
    Random random = draws(seed, Draw::classes, t);
    double share = 1;
    for (const size_t label : random.permutation(classes)) {
      quotas[label] = static_cast<size_t>(std::ceil(share * static_cast<double>(quotas[label])));
      share *= step;
    }
    keepFirst(examples, quotas);
    random.shuffle(std::span(examples));  // Or the rare classes would all come first.
  });
  return stream;
}

constexpr std::array<StreamKind, 8> kKinds{{
    {"permuted", Family::permuted, 20, permuted},
    {"rotated", Family::rotated, 20, rotated},
    {"split", Family::split, 5, split},
    {"recurring", Family::permuted, 3, recurring},
    {"drifting", Family::rotated, 3, drifting},
    {"blurred", Family::permuted, 3, blurred},
    {"noisy", Family::permuted, 3, noisy},
    {"unequal", Family::permuted, 3, unequal},
}};

}  // namespace

std::span<const StreamKind> streamKinds() { return kKinds; }

Data holdOut(const Dataset& training, size_t parts) {
  if (training.size() < parts) fail("validation needs at least ", parts, " training images");
  const size_t kept = training.size() - training.size() / parts;
  return {std::make_shared<Dataset>(training.part(0, kept)),
          std::make_shared<Dataset>(training.part(kept, training.size() - kept))};
}

Stream customStream(const std::vector<Data>& tasks, const StreamOptions& options) {
  Stream stream{{}, {}, classesOf(tasks)};
  for (const Data& data : tasks) {
    addTask(stream, data, World::plain(data.training->inputSize()), options);
  }
  return stream;
}

Stream joined(Stream stream, uint64_t seed) {
  const std::vector<Task> apart = stream.tasks;
  for (Task& task : stream.tasks) task.training = [] { return Examples(); };
  stream.tasks.back().training = [apart, seed] {
    Examples all;
    for (const Task& task : apart) {
      const Examples examples = task.training();
      all.insert(all.end(), examples.begin(), examples.end());
    }
    draws(seed, Draw::mixing).shuffle(std::span(all));
    return all;
  };
  return stream;
}

}  // namespace atlas
