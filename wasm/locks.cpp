// Canonical locks for src/locks.ts. This file only converts what crosses over.
#include <variant>

#include "atlas/locks/evaluation.hpp"
#include "atlas/locks/faces.hpp"
#include "atlas/locks/lock.hpp"
#include "atlas/locks/training.hpp"
#include "atlas/math/kernels.hpp"
#include "convert.hpp"

namespace atlas::wasm {
namespace {

using namespace locks;

template <typename T>
std::vector<T> numbersIn(const val& array) {
  return emscripten::convertJSArrayToNumberVector<T>(array);
}

val objectOf(std::initializer_list<std::pair<const char*, val>> fields) {
  val object = val::object();
  for (const auto& [name, value] : fields) object.set(name, value);
  return object;
}

template <typename Items, typename Convert>
val arrayOf(const Items& items, const Convert& convert) {
  val array = val::array();
  for (const auto& item : items) array.call<void>("push", convert(item));
  return array;
}

template <typename Numbers>
val arrayOf(const Numbers& numbers) {
  return arrayOf(numbers, [](auto number) { return static_cast<double>(number); });
}

/// Column after column, which for a field of colours is red, green and blue for each pixel.
val byColumns(ConstView matrix) {
  std::vector<float> out(matrix.rows() * matrix.cols());
  transpose(matrix, {out.data(), matrix.cols(), matrix.rows()});
  return typedArray<float>(out);
}

val runLock(const val& start, double target, double seed, size_t iterations) {
  Lock lock({start[0].as<double>(), start[1].as<double>(), start[2].as<double>()}, target,
            static_cast<uint64_t>(seed));
  val angles = val::array();
  for (size_t i = 0; i < iterations; ++i) angles.set(i, arrayOf(lock.step()));
  const auto orUndefined = [](std::optional<size_t> at) {
    return at ? val(*at) : val::undefined();
  };
  return objectOf({{"angles", angles},
                   {"brokenAt", orUndefined(lock.brokenAt())},
                   {"lockedAt", orUndefined(lock.lockedAt())}});
}

val drawFace(double seed) {
  const Face face = generateFace(static_cast<uint64_t>(seed));
  const val side(kFaceSide);
  return objectOf(
      {{"picture",
        objectOf({{"data", typedArray<uint8_t>(face.rgba)}, {"width", side}, {"height", side}})},
       {"segmentation", objectOf({{"ids", typedArray<uint16_t>(face.segmentation.ids)},
                                  {"width", side},
                                  {"height", side}})}});
}

Hierarchy hierarchyIn(const val& given) {
  if (given.isUndefined()) return Hierarchy::faces();
  Outline outline;
  for (const val& entry : given["finest"])
    outline.finest.emplace_back(entry[0].as<std::string>(), numbersIn<uint16_t>(entry[1]));
  for (const val& level : given["wholes"]) {
    auto& wholes = outline.wholes.emplace_back();
    for (const val& entry : level) wholes.emplace_back(entry[0].as<std::string>(), texts(entry[1]));
  }
  outline.ignore = numbersIn<uint16_t>(given["ignore"]);
  for (const val& twins : given["mirror"])
    outline.mirror.emplace_back(twins[0].as<std::string>(), twins[1].as<std::string>());
  outline.background = texts(given["background"]);
  outline.recolour = texts(given["recolour"]);
  return Hierarchy(outline);
}

Scene sceneIn(const val& picture, const val& crop, size_t side) {
  std::optional<Box> box;
  if (!crop.isUndefined()) {
    const std::vector<size_t> at = numbersIn<size_t>(crop);
    box = Box{at[0], at[1], at[0] + at[2], at[1] + at[3]};
  }
  const std::vector<uint8_t> rgba = numbersIn<uint8_t>(picture["data"]);
  return {{rgba, picture["width"].as<size_t>(), picture["height"].as<size_t>()}, box, side};
}

Scene exampleIn(const val& example, size_t side, const Hierarchy& hierarchy) {
  Scene scene = sceneIn(example["picture"], example["crop"], side);
  const val ids = example["segmentation"];
  scene.label(
      {numbersIn<uint16_t>(ids["ids"]), ids["width"].as<size_t>(), ids["height"].as<size_t>()},
      hierarchy);
  return scene;
}

Ordeal ordealIn(const val& viewing) {
  return {viewing["rotate"].as<double>(), viewing["noise"].as<double>(),
          viewing["cover"].as<double>()};
}

/// A machine that is still with its example, or one from a file.
struct Pupil {
  std::variant<Training, Machine> state;
  Pass pass;

  Training* training() { return std::get_if<Training>(&state); }
  Machine& machine() { return training() ? training()->machine() : std::get<Machine>(state); }
  size_t roundsIn(const val& viewing) {
    return viewing["rounds"].isUndefined() ? machine().settings().rounds
                                           : viewing["rounds"].as<size_t>();
  }
};

Pupil createPupil(const val& example, const val& options) {
  Settings settings = Settings::usualFor(options["embedder"].as<std::string>());
  Schedule schedule = Schedule::usualFor(settings);
  const auto take = [&]<typename T>(const char* name, T& into) {
    if (!options[name].isUndefined()) into = options[name].as<T>();
  };
  take("side", settings.side);
  take("rounds", settings.rounds);
  take("neighbours", settings.neighbours);
  take("wholeVote", settings.wholeVote);
  take("quarterTurns", settings.quarterTurns);
  take("steps", schedule.steps);
  take("agreeEvery", schedule.agreeEvery);
  take("augment", schedule.augment);
  take("spoil", schedule.spoil);
  settings.seed = static_cast<uint64_t>(options["seed"].as<double>());
  settings.check();
  const Hierarchy hierarchy = hierarchyIn(options["hierarchy"]);
  return {Training(exampleIn(example, settings.side, hierarchy), hierarchy, settings, schedule),
          {}};
}

Pupil loadPupil(const val& bytes) { return {Machine::load(numbersIn<uint8_t>(bytes)), {}}; }

val savePupil(Pupil& pupil) { return typedArray<uint8_t>(pupil.machine().save()); }

val train(Pupil& pupil, size_t steps) {
  Training* training = pupil.training();
  if (training == nullptr) fail("a machine from a file has no example to go on with");
  for (; steps > 0 && training->stepsDone() < training->steps(); --steps) training->step();
  return objectOf({{"step", val(training->stepsDone())}, {"steps", val(training->steps())}});
}

val treeOut(const std::vector<Branch>& branches, const Hierarchy& hierarchy) {
  return arrayOf(branches, [&](const Branch& branch) {
    const Box& box = branch.box;
    return objectOf({{"name", val(hierarchy[branch.level][branch.label].name)},
                     {"level", val(branch.level + 1)},
                     {"pixels", val(branch.pixels)},
                     {"box", arrayOf(std::array{box.left, box.top, box.width(), box.height()})},
                     {"parts", treeOut(branch.parts, hierarchy)}});
  });
}

val levelOut(const Hierarchy& hierarchy, size_t level, const std::vector<uint8_t>& map) {
  const val classes = arrayOf(hierarchy[level], [](const Hierarchy::Class& each) {
    return objectOf({{"name", val(each.name)}, {"colour", arrayOf(each.colour)}});
  });
  return objectOf({{"classes", classes}, {"map", typedArray<uint8_t>(map)}});
}

val taught(Pupil& pupil) {
  const Machine& machine = pupil.machine();
  val levels = val::array();
  for (size_t level = 0; level < machine.hierarchy().levels(); ++level) {
    levels.set(level, levelOut(machine.hierarchy(), level,
                               machine.hierarchy().lifted(machine.taught(), level)));
  }
  return levels;
}

val embedderOf(Pupil& pupil) { return val(pupil.machine().settings().embedder); }

val inputOut(const std::optional<NetworkInput>& input) {
  if (!input) return val::undefined();
  return objectOf(
      {{"data", typedArray<float>(input->values)},
       {"dims", arrayOf(std::array{input->pictures, size_t{3}, input->side, input->side})}});
}

val wantedBySight(const Sight& sight) { return inputOut(sight.wanted()); }
void giveToSight(Sight& sight, const val& features) { sight.take(Images(features, 1).numbers()); }

// Only for a pupil that is still with its example.
val wantedByPupil(Pupil& pupil) { return inputOut(std::get<Training>(pupil.state).wanted()); }
void giveToPupil(Pupil& pupil, const val& features) {
  std::get<Training>(pupil.state).take(Images(features, 1).numbers());
}

Sight sightOfPicture(Pupil& pupil, const val& picture, const val& viewing) {
  const Machine& machine = pupil.machine();
  return machine.sightOf(sceneIn(picture, viewing["crop"], machine.settings().side),
                         ordealIn(viewing));
}

val parseSight(Pupil& pupil, const Sight& sight, const val& viewing) {
  Machine& machine = pupil.machine();
  const Hierarchy& hierarchy = machine.hierarchy();
  const size_t side = machine.settings().side;
  const Parse parsed = parse(machine, sight, pupil.roundsIn(viewing), pupil.pass);
  val levels = val::array();
  for (size_t level = 0; level < hierarchy.levels(); ++level)
    levels.set(level, levelOut(hierarchy, level, parsed.maps[level]));
  return objectOf(
      {{"side", val(side)},
       {"seen", byColumns(sight.glimpse().colours)},
       {"levels", levels},
       {"tree", treeOut(treeOf(parsed.maps, side), hierarchy)},
       {"islands",
        arrayOf(parsed.column, [](const Matrix& field) { return byColumns(islandsOf(field)); })},
       {"disagreement", arrayOf(parsed.disagreement)}});
}

/// It refers to the pupil, which must be alive whenever it is used.
Evaluation startEvaluation(Pupil& pupil, const val& viewing) {
  return {pupil.machine(), pupil.roundsIn(viewing), ordealIn(viewing)};
}

Sight sightOfExample(Pupil& pupil, const Evaluation& evaluation, const val& example) {
  const Machine& machine = pupil.machine();
  return evaluation.sightOf(exampleIn(example, machine.settings().side, machine.hierarchy()));
}

void addSight(Pupil& /*alive*/, Evaluation& evaluation, const Sight& sight) {
  evaluation.add(sight);
}

val reportOf(Pupil& /*alive*/, Evaluation& evaluation) {
  const Report report = evaluation.report();
  const auto scoresOut = [](const Scores& scores) {
    return objectOf({{"accuracy", arrayOf(scores.accuracy)}, {"miou", arrayOf(scores.miou)}});
  };
  val out = scoresOut(report.machine);
  out.set("controls", objectOf({{"majority", scoresOut(report.majority)},
                                {"copy", scoresOut(report.copy)},
                                {"noAgreement", scoresOut(report.noAgreement)}}));
  out.set("pictures", report.pictures);
  out.set("validPaths", report.validPaths);
  out.set("disagreement", arrayOf(report.disagreement));
  out.set("misalignment", arrayOf(report.misalignment));
  return out;
}

val alignment(Pupil& pupil) {
  std::vector<Pair>& pairs = pupil.machine().pairs();
  val out = val::array();
  pupil.pass.inner.clear();
  for (size_t i = 0; i < pairs.size(); ++i) {
    // By columns, they multiply row vectors, as in the paper.
    const auto& [up, down] = pairs[i];
    out.set(i, objectOf({{"up", byColumns(up[0].value)},
                         {"down", byColumns(down[0].value)},
                         {"product", byColumns(product(down[0].value, up[0].value))},
                         {"misalignment", val(pairs[i].misalignment(pupil.pass.inner))}}));
  }
  return out;
}

}  // namespace

EMSCRIPTEN_BINDINGS(locks) {
  emscripten::class_<Sight>("CoreSight")
      .function("wanted", guarded<wantedBySight>)
      .function("take", guarded<giveToSight>);
  const emscripten::class_<Evaluation> evaluation("CoreEvaluation");
  emscripten::class_<Pupil>("CoreMachine")
      .function("train", guarded<train>)
      .function("taught", guarded<taught>)
      .function("embedder", &embedderOf)
      .function("wanted", guarded<wantedByPupil>)
      .function("take", guarded<giveToPupil>)
      .function("sightOf", guarded<sightOfPicture>)
      .function("parse", guarded<parseSight>)
      .function("startEvaluation", guarded<startEvaluation>)
      .function("sightOfExample", guarded<sightOfExample>)
      .function("add", guarded<addSight>)
      .function("report", guarded<reportOf>)
      .function("alignment", guarded<alignment>)
      .function("save", guarded<savePupil>);
  emscripten::function("create", guarded<createPupil>);
  emscripten::function("load", guarded<loadPupil>);
  emscripten::function("runLock", guarded<runLock>);
  emscripten::function("generateFace", guarded<drawFace>);
}

}  // namespace atlas::wasm
