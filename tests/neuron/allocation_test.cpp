// Random sequences of calls on every kind of neuron, while allocations fail at random.
#include <atomic>
#include <cstdlib>
#include <new>

#include "atlas/math/threads.hpp"
#include "atlas/neuron/options.hpp"
#include "input/stripes.hpp"

namespace {

/// Counts down with each allocation. The one that finds it at 0 fails.
std::atomic<int64_t> untilFailure = -1;

void* allocate(size_t size, size_t alignment) {
  void* memory = nullptr;
  if (untilFailure-- == 0 || posix_memalign(&memory, alignment, std::max<size_t>(size, 1)) != 0) {
    throw std::bad_alloc();
  }
  return memory;
}

}  // namespace

void* operator new(size_t size) { return allocate(size, alignof(std::max_align_t)); }
void* operator new(size_t size, std::align_val_t to) { return allocate(size, size_t(to)); }
void* operator new(size_t size, const std::nothrow_t&) noexcept { return std::malloc(size); }
void operator delete(void* memory) noexcept { std::free(memory); }
void operator delete(void* memory, size_t) noexcept { std::free(memory); }
void operator delete(void* memory, std::align_val_t) noexcept { std::free(memory); }
void operator delete(void* memory, size_t, std::align_val_t) noexcept { std::free(memory); }

namespace atlas::toy::allocation_test {

using Call = std::function<void(Neuron&)>;

constexpr size_t kWidth = 40;

struct Kind {
  const char* name;
  Options options;
};

void PrintTo(const Kind& kind, std::ostream* out) { *out << kind.name; }

Examples examplesFor(const Settings& settings, Random& random) {
  // Only a table's row that comes alone waits.
  const bool alone = settings.input == "table" && random.below(2) == 0;
  const size_t count = alone ? 1 : 1 + random.below(random.below(2) == 0 ? 20 : 300);
  if (!settings.layer.none()) {
    Examples photos = stripes(1 + count / 8, random.next());
    photos.labels.back() = std::to_string(random.below(6));
    return photos;
  }
  Examples examples = World(random.below(3), 2 * random.below(3)).draw(count);
  examples.images = Matrix(examples.images.view().colRange(0, settings.inputSize));
  return examples;
}

/// With names, gaps, and a category in the last column.
Table tableOf(const Examples& examples) {
  Table table;
  for (size_t col = 0; col < examples.images.cols(); ++col)
    table.names.push_back("c" + std::to_string(col));
  for (size_t row = 0; row < examples.size(); ++row) {
    auto& cells = table.rows.emplace_back(examples.images[row].begin(), examples.images[row].end());
    cells[row % cells.size()] = {};
    cells.back() = "kind " + examples.labels[row];
  }
  return table;
}

/// A neuron like this one that has learned something else, as far as its budget allows.
Neuron sibling(const Neuron& neuron, const Examples& examples) {
  Neuron other = neuron.blank();
  try {
    teach(other, examples);
  } catch (const Error&) {
    return neuron;
  }
  return other;
}

Call randomCall(const Neuron& neuron, Random& random) {
  const Examples examples = examplesFor(neuron.settings(), random);
  const size_t page = random.below(neuron.pages() + 1);
  const std::string label = std::to_string(random.below(6));
  const std::string other = std::to_string(random.below(9));
  switch (random.below(16)) {
    case 0:
      return [](Neuron& n) { n.flush(); };
    case 1:
      return [=](Neuron& n) { n.forgetPage(page); };
    case 2:
      return [=](Neuron& n) { n.forgetLabel(label); };
    case 3:
      return [=](Neuron& n) { n.renameLabel(label, other); };
    case 4:
      return [theirs = sibling(neuron, examples)](Neuron& n) { n.merge(theirs); };
    case 5:
      return [theirs = sibling(neuron, examples)](Neuron& n) { n = theirs; };
    case 6:
      return [](Neuron& n) { n = Neuron::load(n.save(Encoding::bits8)); };
    case 7:
      return [=](Neuron& n) { n.predict(examples.images); };
    case 8:
      return [=](Neuron& n) { n.learnWith(examples.images, examples.labels, {.page = page}); };
    case 9:
      return [=](Neuron& n) {
        n.learnWith(examples.images, examples.labels, {.page = Neuron::kNewPage});
      };
    case 10:
      return [=](Neuron& n) { n.joinLabels(label, other); };
    case 11:
      return [share = random.uniform(0.5, 1.1)](Neuron& n) {
        n.setFamiliarShare(static_cast<float>(share));
      };
    case 12: {
      std::vector<float> weights(examples.size());
      for (float& weight : weights) weight = static_cast<float>(random.below(4)) / 2;
      return [=](Neuron& n) { n.learnWith(examples.images, examples.labels, {weights}); };
    }
    case 13:
      if (neuron.settings().input == "table")
        return [=, table = tableOf(examples)](Neuron& n) { n.learn(table, examples.labels); };
      [[fallthrough]];
    default:
      return [=](Neuron& n) { n.learn(examples.images, examples.labels); };
  }
}

enum class Outcome : uint8_t { done, refused, outOfMemory };

/// Returns how it ended, and how many allocations it made.
std::pair<Outcome, int64_t> attempt(const Call& call, Neuron& neuron, int64_t allowed) {
  Outcome outcome = Outcome::done;
  untilFailure = allowed;
  try {
    call(neuron);
  } catch (const Error&) {
    outcome = Outcome::refused;
  } catch (const std::bad_alloc&) {
    outcome = Outcome::outOfMemory;
  }
  return {outcome, allowed - untilFailure.exchange(-1)};
}

/// The neuron with its caches must answer as one that has just been loaded.
void expectSameAsItsFile(const Neuron& neuron, const Bytes& file, ConstView rows) {
  const Neuron loaded = Neuron::load(file);
  ASSERT_EQ(loaded.save(), file);
  ASSERT_EQ(loaded.labels(), neuron.labels());
  const uint64_t budget = neuron.settings().budget;
  ASSERT_TRUE(budget == 0 || neuron.floats() <= budget);
  const bool warmingUp = !neuron.settings().layer.none() && neuron.layer() == nullptr;
  if (neuron.labels().empty() || warmingUp) return;
  ASSERT_EQ(loaded.predict(rows)[0].probability, neuron.predict(rows)[0].probability);
}

class AnyCalls : public testing::TestWithParam<Kind> {};

TEST_P(AnyCalls, LeaveANeuronThatLoadsAndFailedOnesChangeNothing) {
  std::map<Outcome, int> seen;
  for (uint64_t seed = 0; seed < 4; ++seed) {
    Random random(seed, std::string_view(GetParam().name).size());
    setThreads(1 + seed / 3);
    Settings settings = settingsFrom(GetParam().options);
    if (seed % 2 == 1) settings.budget = budgetFor(settings, 4 + seed);
    Neuron neuron(settings);
    const Matrix probe = examplesFor(settings, random).part(0, 1).images;
    for (int step = 0; step < (settings.layer.none() ? 40 : 10); ++step) {
      SCOPED_TRACE(testing::Message() << "seed " << seed << ", step " << step);
      const Call call = randomCall(neuron, random);
      const Bytes before = neuron.save();
      Neuron undisturbed = Neuron::load(before);
      const auto [outcome, allocations] = attempt(call, undisturbed, INT64_MAX);
      ++seen[outcome];
      // The last allocation is the one most likely to come after something has been changed.
      for (const auto allowed :
           {static_cast<int64_t>(random.below(allocations + 1)), allocations - 1}) {
        const Neuron kept = Neuron::load(before);
        const Outcome starved = attempt(call, neuron, allowed).first;
        ++seen[starved];
        if (starved == Outcome::done) neuron = kept;
        ASSERT_EQ(neuron.save(), before);
        ASSERT_EQ(neuron.labels(), kept.labels());
      }
      ASSERT_EQ(attempt(call, neuron, INT64_MAX).first, outcome);
      const Bytes after = neuron.save();
      ASSERT_EQ(after, outcome == Outcome::done ? undisturbed.save() : before);
      ASSERT_NO_FATAL_FAILURE(expectSameAsItsFile(neuron, after, probe));
    }
  }
  setThreads(1);
  for (const Outcome each : {Outcome::done, Outcome::refused, Outcome::outOfMemory}) {
    EXPECT_GT(seen[each], 3);
  }
}

INSTANTIATE_TEST_SUITE_P(
    , AnyCalls,
    testing::Values(
        Kind{"plus", {.inputSize = kWidth, .landmarks = 14, .directions = 3}},
        Kind{"paper", {.inputSize = kWidth, .preset = "paper", .landmarks = 4, .directions = 3}},
        Kind{"embeddings",
             {.inputSize = kWidth, .input = "embeddings", .landmarks = 6, .directions = 4}},
        Kind{"table", {.inputSize = 6, .input = "table", .landmarks = 24}},
        Kind{"follow", {.inputSize = 12, .landmarks = 4, .directions = 2, .follow = true}},
        Kind{"lookup", {.inputSize = kWidth, .preset = "lookup", .landmarks = 4}},
        Kind{"plusShared", {.inputSize = kWidth, .landmarks = 4, .directions = 2, .shared = true}},
        Kind{"paperShared",
             {.inputSize = kWidth,
              .preset = "paper",
              .landmarks = 4,
              .directions = 2,
              .shared = true}},
        Kind{"photographs", {.inputSize = kPhotoSize, .input = "photographs", .prototypes = 2}},
        Kind{"paperPatches",
             {.inputSize = kPhotoSize,
              .input = "photographs",
              .preset = "paper",
              .landmarks = 2,
              .directions = 2,
              .prototypes = 2}}),
    testing::PrintToStringParamName());

}  // namespace atlas::toy::allocation_test
