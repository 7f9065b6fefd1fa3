// The laws that every model keeps, as checks that use the public API alone.
#include <functional>
#include <limits>
#include <numeric>
#include <unordered_set>

#include "trial.hpp"

namespace atlas::contract {
namespace {

constexpr World kEasy{.classes = 4};
constexpr World kFair{.classes = 3, .distance = kTouching};
constexpr World kHard{.classes = 2, .distance = kOverlapping};
/// Other labels than those above, on other clusters.
constexpr World kOthers{.classes = 4, .firstLabel = 4};

/// The least accuracy on classes that are far apart.
constexpr double kKnown = 0.95;
/// The most that accuracy, or the probabilities, may move where a law says "hardly" or "near".
constexpr double kHardly = 0.05;
constexpr double kRounding = 1e-4;
/// More rows of two classes than a model is likely to keep one by one.
constexpr size_t kManyRows = 3000;

struct Named {
  Table table;
  std::vector<std::string> labels;
};

/// One payment to each of these payees. A payee always has the same label, whatever the amount.
Named payments(Trial& t, const std::vector<size_t>& payees) {
  Named made{{.names = {"payee", "amount"}, .rows = {}}, {}};
  for (const size_t payee : payees) {
    made.table.rows.push_back(
        {"Corner Shop No " + std::to_string(payee) + " Ltd", t.random().uniform(1, 99)});
    made.labels.push_back(labelOf(Random(payee).below(2)));
  }
  return made;
}

/// Teaches `rounds` payments to each payee, and tests on one more.
double accuracyOnPayees(Trial& t, Neuron neuron, size_t payees, size_t rounds) {
  std::vector<size_t> order = t.random().permutation(payees * rounds);
  for (size_t& payee : order) payee %= payees;
  const Named lesson = payments(t, order);
  neuron.learn(lesson.table, lesson.labels);
  const Named test = payments(t, t.random().permutation(payees));
  return accuracy(neuron, {neuron.rowsOf(test.table), test.labels});
}

// Law 1. A lesson takes.

/// Teaches the lessons one by one, and asks for each at once.
double shareThatTakes(Neuron neuron, const Examples& lessons) {
  double taken = 0;
  for (size_t i = 0; i < lessons.size(); ++i) {
    const Examples lesson = lessons.part(i, 1);
    teach(neuron, lesson);
    taken += accuracy(neuron, lesson);
  }
  return taken / static_cast<double>(lessons.size());
}

Examples correctionsFor(Trial& t, const Neuron& neuron) {
  const Examples asked = t.draw(kHard, 600);
  return asked.at(mistakes(neuron, asked)).part(0, 60);
}

void firstLessonTakes(Trial& t) {
  t.atLeast("the share taken", shareThatTakes(Neuron(settingsFrom(t.options)), t.draw(kEasy, 4)),
            1);
}

void newClassTakes(Trial& t) {
  t.atLeast("the share taken", shareThatTakes(t.taught(t.draw(kEasy, 800)), t.draw(kOthers, 4)), 1);
}

void correctionsTake(Trial& t) {
  const Neuron neuron = t.taught(t.draw(kHard, kManyRows));
  t.atLeast("the share of its mistakes", shareThatTakes(neuron, correctionsFor(t, neuron)),
            t.traits.corrections);
  Examples exceptions = t.draw(kHard, 40);
  for (std::string& label : exceptions.labels) label = labelOf(label == labelOf(0) ? 1 : 0);
  // Each is taught to a copy, since many in a row would be a change of meaning.
  double taken = 0;
  for (size_t i = 0; i < exceptions.size(); ++i)
    taken += shareThatTakes(neuron, exceptions.part(i, 1));
  t.atLeast("the share of exceptions", taken / static_cast<double>(exceptions.size()),
            t.traits.corrections);
}

/// Teaches rows of one class first under one label and then under another, half of them each way.
/// Gives the share that then get the later label.
double shareOfLater(Trial& t, float earlierWeight, float laterWeight) {
  constexpr size_t kRows = 40;
  Neuron neuron = t.taught(t.draw(kHard, 600));
  double later = 0;
  for (size_t i = 0; i < kRows; ++i) {
    const Examples row = t.draw({.classes = 1, .distance = kTouching}, 1);
    teach(neuron, row.labelled(labelOf(i % 2)), earlierWeight);
    const Examples second = row.labelled(labelOf(1 - i % 2));
    teach(neuron, second, laterWeight);
    later += accuracy(neuron, second);
  }
  return later / kRows;
}

void weightierLabelWins(Trial& t) {
  t.atLeast("its share when earlier", 1 - shareOfLater(t, 3, 1), t.traits.corrections);
  t.atLeast("its share when later", shareOfLater(t, 1, 3), t.traits.corrections);
}

void laterLabelWinsATie(Trial& t) {
  t.atLeast("its share", shareOfLater(t, 1, 1), t.traits.corrections);
}

// Law 2. A lesson lasts.

void lastsBesideOtherClasses(Trial& t) {
  Neuron neuron = t.taught(t.draw(kEasy, 100));
  teach(neuron, t.draw(kOthers, 1200));
  t.atLeast("accuracy on the first classes", accuracy(neuron, t.draw(kEasy, 200)), kKnown);
}

void correctionsLastBesideOtherClasses(Trial& t) {
  Neuron neuron = t.taught(t.draw(kHard, kManyRows));
  const Examples corrections = correctionsFor(t, neuron);
  // They come among usual rows, since many in a row would be a change of meaning.
  const Examples mixed = corrections + t.draw(kHard, 600);
  teach(neuron, mixed.at(t.random().permutation(mixed.size())));
  teach(neuron, t.draw(kOthers, 1500));
  t.atLeast("the share kept", accuracy(neuron, corrections), t.traits.corrections);
}

void lastsBesideALargeWorld(Trial& t) {
  constexpr World kSmall{.classes = 3};
  constexpr World kLarge{.classes = 3, .firstCluster = 4};
  Neuron neuron = t.taught(t.draw(kSmall, 30));
  teach(neuron, t.draw(kLarge, 9000));
  t.atLeast("accuracy in the small world", accuracy(neuron, t.draw(kSmall, 300)), kKnown);
  t.atLeast("accuracy in the large world", accuracy(neuron, t.draw(kLarge, 300)), kKnown);
}

/// The classes of `kEasy` but the first.
constexpr World kPresent{.classes = 3, .firstLabel = 1};

/// The worst recall of the absent class in a few streams, since not each one raises an alarm.
void checkAbsentClass(Trial& t, const std::function<Examples(size_t)>& meanwhile) {
  double worst = 1;
  for (const size_t rows : {90, 120, 180, 240, 300}) {
    Neuron neuron = t.taught(t.draw(kEasy, 300));
    teach(neuron, meanwhile(rows));
    worst = std::min(worst, accuracy(neuron, t.draw({.classes = 1}, 100)));
  }
  t.atLeast("recall of the absent class", worst, kKnown);
}

void lastsWhileOthersMove(Trial& t) {
  checkAbsentClass(t, [&](size_t rows) {
    return t.draw({.classes = 3, .firstLabel = 1, .firstCluster = 2}, rows);
  });
}

void lastsThroughWrongLabels(Trial& t) {
  checkAbsentClass(t, [&](size_t rows) {
    Examples burst = t.draw(kPresent, rows);
    t.random().shuffle(std::span(burst.labels));
    return burst + t.draw(kPresent, 240);
  });
}

void everyCategoryLasts(Trial& t) {
  t.atLeast("accuracy", accuracyOnPayees(t, t.forNamedColumns(), 800, 6), 0.98);
}

// Law 3. More rows do no harm.

void accuracyDoesNotFall(Trial& t) {
  constexpr World kNoisy{.classes = 5, .distance = 3.2F};
  const Examples test = t.draw(kNoisy, 2000);
  Neuron neuron = t.blank();
  double best = 0;
  for (const size_t more : {1000, 2000, 10000}) {
    teach(neuron, t.draw(kNoisy, more));
    const double now = accuracy(neuron, test);
    t.atLeast("accuracy", now, std::max(best - 0.03, 0.5));
    best = std::max(best, now);
  }
}

// Law 4. A weight is a count.

void weightThreeIsThreeRows(Trial& t) {
  const Examples examples = t.draw(kHard, 200);
  std::vector<float> weights;
  std::vector<size_t> repeated;
  for (size_t row = 0; row < examples.size(); ++row) {
    const size_t count = examples.labels[row] == labelOf(0) ? 3 : 1;
    weights.push_back(static_cast<float>(count));
    repeated.insert(repeated.end(), count, row);
  }
  const Neuron weighted = t.taught(examples, weights);
  t.atMost("disagreement",
           disagreement(weighted, t.taught(examples.at(repeated)), t.draw(kHard, 300)),
           kHardly / 2);
}

void heavyClassGetsMoreAnswers(Trial& t) {
  constexpr World kAlike{.classes = 2, .distance = kAlmostAlike};
  const Examples examples = t.draw(kAlike, 200);
  std::vector<float> weights;
  weights.reserve(examples.size());
  for (const std::string& label : examples.labels)
    weights.push_back(label == labelOf(0) ? 1000 : 1);
  const Neuron neuron = t.taught(examples, weights);
  t.atLeast("its share", accuracy(neuron, t.draw(kAlike, 400).labelled(labelOf(0))), 0.75);
}

void weightNearZeroIsNoRow(Trial& t) {
  for (const auto& [trustedRows, lightRows] :
       {std::pair<size_t, size_t>{30, 60}, {150, kManyRows}}) {
    const Examples trusted = t.draw(kFair, trustedRows);
    Examples wrong = t.draw(kFair, lightRows);
    t.random().shuffle(std::span(wrong.labels));
    Neuron neuron = t.taught(trusted);
    teach(neuron, wrong, 1e-5F);
    t.atMost("disagreement", disagreement(neuron, t.taught(trusted), t.draw(kFair, 300)), kHardly);
  }
}

void weightZeroIsNoRow(Trial& t) {
  const Examples trusted = t.draw(kFair, 90);
  std::vector<float> weights(trusted.size(), 1);
  weights.resize(2 * trusted.size(), 0);
  const Neuron neuron = t.taught(trusted + t.draw(kOthers, trusted.size()), weights);
  t.require("the file is that of the other rows", fileOf(neuron) == fileOf(t.taught(trusted)));
}

// Law 5. Order and batching hardly matter, nor does merging shards.

void checkAsAccurate(Trial& t, const Neuron& neuron, const Neuron& plain) {
  const Examples test = t.draw(kFair, 1000);
  const double usual = accuracy(plain, test);
  t.atLeast("accuracy after one shuffled lesson", usual, 0.7);
  t.atMost("the change in accuracy", std::abs(accuracy(neuron, test) - usual), kHardly);
}

void orderHardlyMatters(Trial& t) {
  const Examples examples = t.draw(kFair, 600);
  checkAsAccurate(t, t.taught(examples.at(t.random().permutation(examples.size()))),
                  t.taught(examples));
}

void sortingByClassHardlyMatters(Trial& t) {
  for (const size_t rows : {150, 900}) {
    const Examples examples = t.draw(kFair, rows);
    std::vector<size_t> order(rows);
    std::iota(order.begin(), order.end(), 0);
    std::ranges::stable_sort(order, {}, [&](size_t row) { return examples.labels[row]; });
    checkAsAccurate(t, t.taught(examples.at(order)), t.taught(examples));
  }
}

void batchingHardlyMatters(Trial& t) {
  const Examples examples = t.draw(kFair, 600);
  for (const size_t batch : {1, 50}) {
    Neuron neuron = t.blank();
    for (size_t first = 0; first < examples.size(); first += batch)
      teach(neuron, examples.part(first, batch));
    checkAsAccurate(t, neuron, t.taught(examples));
  }
}

/// In the first lesson no payee comes twice, so the column looks like one of ids.
void smallFirstLessonLosesNoColumn(Trial& t) {
  Neuron neuron = t.forNamedColumns();
  const Named first = payments(t, t.random().permutation(25));
  neuron.learn(first.table, first.labels);
  t.atLeast("accuracy", accuracyOnPayees(t, neuron, 60, 10), 0.95);
}

Neuron mergedShards(Trial& t, const Examples& examples) {
  const size_t rows = examples.size() / 6;
  Neuron merged = t.blank();
  for (size_t first = 0; first < examples.size(); first += rows)
    merged.merge(t.taught(examples.part(first, rows)));
  return merged;
}

void shardsAnswerLikeTheWhole(Trial& t) {
  const Examples examples = t.draw(kFair, 900);
  checkAsAccurate(t, mergedShards(t, examples), t.taught(examples));
}

void shardsAreNoLargerThanTheWhole(Trial& t) {
  const Examples examples = t.draw(kHard, 4800);
  const Neuron merged = mergedShards(t, examples);
  Neuron whole = t.taught(examples);
  whole.flush();
  // What a model keeps may depend a little on the order of the rows.
  t.atMost("the ratio of floats", share(merged.floats(), whole.floats()), 1.1);
  t.atMost("the ratio of bytes", share(merged.savedSize(), whole.savedSize()), 1.1);
}

// Law 6. Forgetting leaves nothing.

constexpr const char* kForgotten = "a label to forget";

Examples rowsToForget(Trial& t, size_t cluster) {
  return t.draw({.classes = 1, .distance = kTouching, .firstCluster = cluster}, 400)
      .labelled(kForgotten);
}

using Forget = Neuron (*)(Trial&, const Examples& kept, const Examples& gone);

Neuron forgetAsLabel(Trial& t, const Examples& kept, const Examples& gone) {
  const Examples both = kept + gone;
  Neuron neuron = t.taught(both.at(Random(0).permutation(both.size())));
  neuron.forgetLabel(kForgotten);
  return neuron;
}

Neuron forgetAsPage(Trial& t, const Examples& kept, const Examples& gone) {
  Neuron neuron = t.taught(kept);
  neuron.forgetPage(neuron.learnWith(gone.rows, gone.labels, {.page = Neuron::kNewPage}).page);
  return neuron;
}

/// If nothing is left, answers cannot depend on which rows were forgotten.
void checkNotInAnswers(Trial& t, Forget forget) {
  const Examples kept = t.draw(kFair, 450);
  const Examples gone = rowsToForget(t, 3);
  const Neuron neuron = forget(t, kept, gone);
  t.require("the label is gone", std::ranges::count(neuron.labels(), kForgotten) == 0);
  t.atMost("disagreement with one that forgot other rows",
           disagreement(neuron, forget(t, kept, rowsToForget(t, 0)), gone + t.draw(kFair, 150)),
           kRounding);
  checkAsAccurate(t, neuron, t.taught(kept));
}

/// However a model stores rows, a neuron that has only the forgotten ones shows what to look for.
void checkNotInBytes(Trial& t, Forget forget) {
  constexpr size_t kRun = 24;
  const Examples kept = t.draw(kFair, 150);
  const Examples gone = rowsToForget(t, 3);
  const std::string file = fileOf(forget(t, kept, gone));
  const std::string alone = fileOf(t.taught(gone));
  std::unordered_set<std::string_view> traces;
  for (size_t at = 0; at + kRun <= alone.size(); at += kRun) {
    const std::string_view run = std::string_view(alone).substr(at, kRun);
    // Counts and padding are mostly zeros, and could match by chance.
    if (std::ranges::count(run, 0) < 4) traces.insert(run);
  }
  const auto removeThoseIn = [&](std::string_view bytes) {
    size_t found = 0;
    for (size_t at = 0; at + kRun <= bytes.size(); ++at)
      found += traces.erase(bytes.substr(at, kRun));
    return static_cast<double>(found);
  };
  removeThoseIn(fileOf(t.taught(kept)));
  t.require("there are traces to look for", !traces.empty());
  t.atMost("the number of traces in the file", removeThoseIn(file), 0);
  t.require("the label is not in the file", file.find(kForgotten) == std::string::npos);
}

void forgottenLabelIsNotInAnswers(Trial& t) { checkNotInAnswers(t, forgetAsLabel); }

void forgottenLabelIsNotInBytes(Trial& t) { checkNotInBytes(t, forgetAsLabel); }

void forgottenPageIsNotInAnswers(Trial& t) { checkNotInAnswers(t, forgetAsPage); }

void forgottenPageIsNotInBytes(Trial& t) { checkNotInBytes(t, forgetAsPage); }

void forgottenCategoryIsNotInBytes(Trial& t) {
  Named lesson{{.names = {"drug", "age"}, .rows = {}}, {}};
  for (size_t row = 0; row < 40; ++row) {
    lesson.table.rows.push_back({row % 2 == 0 ? "common" : "telltale", t.random().uniform(20, 80)});
    lesson.labels.push_back(labelOf(row % 2));
  }
  Neuron neuron = t.forNamedColumns();
  neuron.learn(lesson.table, lesson.labels);
  neuron.forgetLabel(labelOf(1));
  t.require("its text is not in the file", fileOf(neuron).find("telltale") == std::string::npos);
}

// Law 7. A saved neuron is the same neuron.

void checkSame(Trial& t, const Neuron& one, const Neuron& other) {
  const Examples test = t.draw(kFair, 100) + t.draw(kOthers, 40);
  t.atMost("disagreement", disagreement(one, other, test), kRounding);
  t.require("as many rows are familiar", familiarShare(one, test) == familiarShare(other, test));
  t.require("the files are the same", fileOf(one) == fileOf(other));
}

void loadedNeuronAnswersAlike(Trial& t) {
  for (const size_t rows : {7, 700}) {
    const Neuron neuron = t.taught(t.draw(kFair, rows));
    checkSame(t, neuron, Neuron::load(neuron.save()));
  }
}

void loadedNeuronLearnsAlike(Trial& t) {
  Neuron neuron = t.taught(t.draw(kFair, 333));
  Neuron loaded = Neuron::load(neuron.save());
  const Examples more = t.draw(kFair, 200) + t.draw({.classes = 4, .firstCluster = 1}, 200);
  teach(neuron, more);
  teach(loaded, more);
  checkSame(t, neuron, loaded);
}

// Law 8. Probabilities mean what they say.

void probabilitiesAddUpToOne(Trial& t) {
  const Neuron neuron = t.taught(t.draw(kFair, 150));
  const Examples test = t.draw(kFair, 50) + t.draw(kOthers, 20) + t.emptyRows(1, "");
  bool addUp = true;
  for (const Answer& answer : neuron.predict(test.rows)) {
    double sum = 0;
    for (const RankedClass& each : answer.ranking) sum += std::abs(each.probability);
    addUp = addUp && std::abs(sum - 1) < kRounding;
  }
  t.require("they do in every answer", addUp);
}

void calibratedAfterFewRows(Trial& t) {
  // So few rows may mislead any model, so this is the mean of several lessons.
  constexpr int kLessons = 4;
  const Examples test = t.draw(kHard, 500);
  double sum = 0;
  for (int i = 0; i < kLessons; ++i) sum += calibrationError(t.taught(t.draw(kHard, 100)), test);
  t.atMost("the calibration error", sum / kLessons, 0.15);
}

void calibratedAfterManyRows(Trial& t) {
  const Neuron neuron = t.taught(t.draw(kHard, kManyRows));
  t.atMost("the calibration error", calibrationError(neuron, t.draw(kHard, 2000)), 0.1);
}

void checkEmptyRow(Trial& t, const Neuron& neuron) {
  t.require("an empty row is not familiar", familiarShare(neuron, t.emptyRows(1, "")) == 0);
  t.atLeast("the share of usual rows that are", familiarShare(neuron, t.draw(kEasy, 400)), 0.75);
}

void emptyRowIsNotFamiliar(Trial& t) { checkEmptyRow(t, t.taught(t.draw(kEasy, 400))); }

void emptyRowIsNotFamiliarOnceTaught(Trial& t) {
  Examples examples = t.draw(kEasy, 400);
  const Examples empty = t.emptyRows(1, "");
  for (size_t row = 0; row < examples.size(); row += 5)
    std::ranges::copy(empty.rows[0], examples.rows[row].begin());
  checkEmptyRow(t, t.taught(examples));
}

// Law 9. A failed call changes nothing, and neither does an option at its default.

void failedCallChangesNothing(Trial& t) {
  const Examples known = t.draw(kFair, 150);
  Neuron neuron = t.taught(known);
  const auto refuses = [&](const std::string& what, const std::function<void()>& call) {
    bool refused = false;
    try {
      call();
    } catch (const Error&) {
      refused = true;
    }
    t.require("it refuses " + what, refused);
  };
  // The fault is in the last row of a long lesson with new labels, so there is much to undo.
  const Examples lesson = t.draw(kOthers, 600);
  Examples infinite = lesson;
  infinite.rows[lesson.size() - 1][0] = std::numeric_limits<float>::infinity();
  std::vector<float> weights(lesson.size(), 1);
  weights.back() = -1;
  Options opposite = t.options;
  opposite.follow = !t.options.follow.value_or(false);

  refuses("infinity", [&] { teach(neuron, infinite); });
  refuses("a negative weight",
          [&] { neuron.learnWith(lesson.rows, lesson.labels, {.weights = weights}); });
  refuses("too few labels", [&] { neuron.learn(lesson.rows, known.labels); });
  refuses("short rows", [&] { neuron.learn(lesson.rows.view().colRange(0, 3), lesson.labels); });
  refuses("an unknown label", [&] { neuron.forgetLabel("unknown"); });
  refuses("an unknown page", [&] { neuron.forgetPage(neuron.pages()); });
  refuses("a merge across `follow`", [&] { neuron.merge(Neuron(settingsFrom(opposite))); });
  checkSame(t, neuron, t.taught(known));
}

void defaultOptionChangesNothing(Trial& t) {
  const Examples examples = t.draw(kFair, 60);
  const auto fileWith = [&](const Options& options) {
    Neuron neuron(settingsFrom(options));
    neuron.learn(examples.rows, examples.labels);
    neuron.flush();
    return fileOf(neuron);
  };
  const Settings usual = settingsFrom(t.options);
  Options written = t.options;
  written.preset = "plus";
  written.seed = 0;
  written.budget = 0;
  written.deskew = false;
  written.embedder = "";
  written.follow = usual.follow;
  written.familiarShare = usual.familiarShare;
  t.require("the files are the same", fileWith(written) == fileWith(t.options));
  const std::vector<float> ones(examples.size(), 1);
  t.require("weights of 1 are no weights",
            fileOf(t.taught(examples, ones)) == fileOf(t.taught(examples)));
}

constexpr auto kChecks = std::to_array<Check>({
    {1, "firstLessonTakes", firstLessonTakes},
    {1, "newClassTakes", newClassTakes},
    {1, "correctionsTake", correctionsTake},
    {1, "weightierLabelWins", weightierLabelWins},
    {1, "laterLabelWinsATie", laterLabelWinsATie},
    {2, "lastsBesideOtherClasses", lastsBesideOtherClasses},
    {2, "correctionsLastBesideOtherClasses", correctionsLastBesideOtherClasses},
    {2, "lastsBesideALargeWorld", lastsBesideALargeWorld},
    {2, "lastsWhileOthersMove", lastsWhileOthersMove},
    {2, "lastsThroughWrongLabels", lastsThroughWrongLabels},
    {2, "everyCategoryLasts", everyCategoryLasts, "table"},
    {3, "accuracyDoesNotFall", accuracyDoesNotFall},
    {4, "weightThreeIsThreeRows", weightThreeIsThreeRows},
    {4, "heavyClassGetsMoreAnswers", heavyClassGetsMoreAnswers},
    {4, "weightNearZeroIsNoRow", weightNearZeroIsNoRow},
    {4, "weightZeroIsNoRow", weightZeroIsNoRow},
    {5, "orderHardlyMatters", orderHardlyMatters},
    {5, "sortingByClassHardlyMatters", sortingByClassHardlyMatters},
    {5, "batchingHardlyMatters", batchingHardlyMatters},
    {5, "smallFirstLessonLosesNoColumn", smallFirstLessonLosesNoColumn, "table"},
    {5, "shardsAnswerLikeTheWhole", shardsAnswerLikeTheWhole},
    {5, "shardsAreNoLargerThanTheWhole", shardsAreNoLargerThanTheWhole},
    {6, "forgottenLabelIsNotInAnswers", forgottenLabelIsNotInAnswers},
    {6, "forgottenLabelIsNotInBytes", forgottenLabelIsNotInBytes},
    {6, "forgottenPageIsNotInAnswers", forgottenPageIsNotInAnswers},
    {6, "forgottenPageIsNotInBytes", forgottenPageIsNotInBytes},
    {6, "forgottenCategoryIsNotInBytes", forgottenCategoryIsNotInBytes, "table"},
    {7, "loadedNeuronAnswersAlike", loadedNeuronAnswersAlike},
    {7, "loadedNeuronLearnsAlike", loadedNeuronLearnsAlike},
    {8, "probabilitiesAddUpToOne", probabilitiesAddUpToOne},
    {8, "calibratedAfterFewRows", calibratedAfterFewRows},
    {8, "calibratedAfterManyRows", calibratedAfterManyRows},
    {8, "emptyRowIsNotFamiliar", emptyRowIsNotFamiliar},
    {8, "emptyRowIsNotFamiliarOnceTaught", emptyRowIsNotFamiliarOnceTaught},
    {9, "failedCallChangesNothing", failedCallChangesNothing},
    {9, "defaultOptionChangesNothing", defaultOptionChangesNothing},
});

}  // namespace

std::span<const Check> checks() { return kChecks; }

}  // namespace atlas::contract
