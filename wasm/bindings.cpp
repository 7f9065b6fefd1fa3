#include "asking.hpp"
#include "atlas/input/prototype_map.hpp"
#include "atlas/math/kernels.hpp"
#include "atlas/memory/reconstruction.hpp"
#include "atlas/neuron/input_kinds.hpp"
#include "atlas/neuron/neuron.hpp"
#include "atlas/neuron/options.hpp"
#include "atlas/pictures/digit.hpp"
#include "atlas/pictures/variations.hpp"
#include "convert.hpp"

namespace atlas::wasm {
namespace {

constexpr const char* kNoCharts =
    "this neuron has no charts: it is a lookup table, or for a table's rows";

/// The options that JavaScript offers, with their types.
val optionTypes() {
  constexpr std::array kTypes{"flag", "count", "number", "text"};
  val types = val::object();
  for (const NeuronOption& option : neuronOptions()) {
    if (option.use == NeuronOption::Use::experiment) continue;
    types.set(std::string(option.name), std::string(kTypes[static_cast<size_t>(option.type)]));
  }
  return types;
}

/// src/options.ts has checked the type. Whole numbers up to 2⁵³ come as doubles.
OptionValue optionValue(const val& given, NeuronOption::Type type) {
  if (type == NeuronOption::Type::flag) return given.as<bool>();
  if (type == NeuronOption::Type::count) return static_cast<uint64_t>(given.as<double>());
  if (type == NeuronOption::Type::number) return given.as<float>();
  return given.as<std::string>();
}

Images imagesFor(const Neuron& neuron, const val& array) {
  if (neuron.settings().inputSize == 0)
    fail("the neuron has no columns yet: teach it rows as objects or arrays");
  return {array, neuron.settings().inputSize};
}

val stepOf(const Step& step) {
  return object({{"page", val(step.page)},
                 {"familiarity", val(step.familiarity)},
                 {"threshold", val(step.threshold)},
                 {"event", val(std::string(nameOf(step.event)))},
                 {"full", val(step.full)},
                 {"discarded", val(step.discarded)},
                 {"lostCorrections", val(step.lostCorrections)},
                 {"contradicted", val::array(step.contradicted)},
                 {"notes", val::array(step.notes)}});
}

Neuron create(const val& given) {
  Options options{given["inputSize"].as<size_t>()};
  for (const NeuronOption& option : neuronOptions()) {
    const val value = given[std::string(option.name)];
    if (!value.isUndefined()) option.give(options, optionValue(value, option.type));
  }
  if (!given["sample"].isUndefined()) {
    options.sample = ColumnSurvey(Images(given["sample"], options.inputSize));
  }
  return Neuron(settingsFrom(options));
}

/// The file stays in JavaScript's memory, here and in `save`: the module may have no room for it.
Neuron load(const val& bytes) {
  const auto read = [&](uint64_t offset, std::span<uint8_t> piece) {
    const auto first = static_cast<double>(offset);
    viewOf(piece).call<void>("set", bytes.call<val>("subarray", first, first + piece.size()));
  };
  return Neuron::loadFrom({static_cast<uint64_t>(bytes["length"].as<double>()), read});
}

Neuron blank(const Neuron& neuron) { return neuron.blank(); }

Neuron duplicate(const Neuron& neuron) { return neuron; }

double savedSize(const Neuron& neuron, int bits) {
  return static_cast<double>(neuron.savedSize(encodingOf(bits)));
}

void save(const Neuron& neuron, int bits, const val& bytes) {
  double offset = 0;
  const auto write = [&](std::span<const uint8_t> piece) {
    bytes.call<void>("set", viewOf(piece), offset);
    offset += piece.size();
  };
  neuron.saveTo(write, encodingOf(bits));
}

LearnOptions learnOptionsOf(const val& page, const Images& weights) {
  LearnOptions options{weights.numbers()};
  if (!page.isUndefined()) options.page = page.isString() ? Neuron::kNewPage : page.as<size_t>();
  return options;
}

val learn(Neuron& neuron, const val& images, const val& labels, const val& page,
          const val& weights) {
  return stepOf(neuron.learnWith(imagesFor(neuron, images), texts(labels),
                                 learnOptionsOf(page, {weights, 1})));
}

void unlearn(Neuron& neuron, const val& images, const val& labels, const val& weights) {
  neuron.unlearn(imagesFor(neuron, images), texts(labels), Images(weights, 1).numbers());
}

/// src/table.ts writes it.
Table tableOf(const val& flat) {
  Table table{texts(flat["names"]), {}};
  const size_t width = table.names.size();
  if (width == 0) fail("a row has no cells");
  const std::vector<double> numbers =
      emscripten::convertJSArrayToNumberVector<double>(flat["numbers"]);
  for (size_t first = 0; first < numbers.size(); first += width) {
    table.rows.emplace_back(&numbers[first], &numbers[first] + width);
  }
  const std::vector<std::string> words = texts(flat["texts"]);
  for (size_t i = 0;
       const size_t place : emscripten::convertJSArrayToNumberVector<size_t>(flat["places"])) {
    table.rows[place / width][place % width] = words[i++];
  }
  for (const size_t place : emscripten::convertJSArrayToNumberVector<size_t>(flat["absent"]))
    table.rows[place / width][place % width] = Cell::absent();
  return table;
}

Table tableWithOptions(const val& flat) {
  Table table = tableOf(flat);
  table.ignoreColumns = texts(flat["ignoreColumns"]);
  table.categoryColumns = texts(flat["categoryColumns"]);
  return table;
}

bool isTable(const val& rows) { return !rows["names"].isUndefined(); }

val reviewRows(const Neuron& neuron, const val& rows, const val& labels, const val& options) {
  return isTable(rows) ? reviewWith(neuron, tableWithOptions(rows), labels, options)
                       : reviewWith(neuron, imagesFor(neuron, rows), labels, options);
}

val pickRows(const Neuron& neuron, const val& rows, size_t count) {
  return val::array(isTable(rows) ? neuron.pickToLabel(tableWithOptions(rows), count)
                                  : neuron.pickToLabel(imagesFor(neuron, rows), count));
}

val learnTable(Neuron& neuron, const val& flat, const val& labels, const val& page,
               const val& weights) {
  Table table = tableWithOptions(flat);
  table.addsColumns = flat["addsColumns"].as<bool>();
  return stepOf(neuron.learn(table, texts(labels), learnOptionsOf(page, {weights, 1})));
}

val rowsOf(const Neuron& neuron, const val& flat) {
  const Matrix rows = neuron.rowsOf(tableOf(flat));
  std::vector<float> numbers;
  for (size_t row = 0; row < rows.rows(); ++row)
    numbers.insert(numbers.end(), rows[row].begin(), rows[row].end());
  return typedArray<float>(numbers);
}

val columns(const Neuron& neuron) {
  std::vector<val> all;
  for (const TableColumn& column : neuron.columns().all) {
    all.push_back(object({{"name", val(column.name)},
                          {"kind", val(std::string(column.kind()))},
                          {"categories", val::array(column.categoryNames())}}));
  }
  return val::array(all);
}

val scoresOf(const std::vector<ColumnScore>& columns) {
  std::vector<val> scores;
  scores.reserve(columns.size());
  for (const auto& [name, score] : columns)
    scores.push_back(object({{"name", val(name)}, {"score", val(score)}}));
  return val::array(scores);
}

val importances(const Neuron& neuron) { return scoresOf(neuron.importances()); }

val flush(Neuron& neuron) { return stepOf(neuron.flush()); }

/// Flat, since making objects from here is slow, and in pieces, since the module may have no room
/// for all. src/answers.ts reads them.
val predict(const Neuron& neuron, const val& images) {
  constexpr size_t kFloatsInPiece = size_t{1} << 18U;
  constexpr size_t kFloatsPerAnswer = 5;
  constexpr size_t kFloatsPerClass = 9;
  val pieces = val::array();
  size_t count = 0;
  std::vector<float> piece;
  const auto send = [&] {
    pieces.set(count++, typedArray<float>(piece));
    piece.clear();
  };
  // Without threads, the answers come in order.
  neuron.predictEach(imagesFor(neuron, images), [&](size_t /*row*/, const Answer& answer) {
    if (piece.size() >= kFloatsInPiece) send();
    size_t at = piece.size();
    piece.resize(at + kFloatsPerAnswer + kFloatsPerClass * answer.ranking.size());
    const auto add = [&](auto... numbers) { ((piece[at++] = static_cast<float>(numbers)), ...); };
    add(answer.label, answer.probability, answer.familiarity, answer.familiar, answer.sure);
    for (const RankedClass& each : answer.ranking) {
      add(each.probability, each.sharedScore, each.guessed);
      add(each.landmarkScore, each.evidence.distances.landmark, each.evidence.landmarkPage);
      add(each.chartScore, each.evidence.distances.chart, each.evidence.chartPage);
    }
  });
  send();
  return pieces;
}

val classify(const Neuron& neuron, const val& images) {
  return typedArray<size_t>(neuron.classify(imagesFor(neuron, images)));
}

size_t countCorrect(const Neuron& neuron, const val& images, const val& labels) {
  return neuron.countCorrect(imagesFor(neuron, images), texts(labels));
}

val explain(const Neuron& neuron, const val& image, const std::string& label) {
  const Explanation why = neuron.explain(Images(image, 1).numbers(), label);
  val landmark = object({{"page", val(why.evidence.landmarkPage)},
                         {"index", val(why.evidence.landmarkIndex)},
                         {"distance", val(why.evidence.distances.landmark)}});
  if (!why.landmark.empty()) landmark.set("image", typedArray<float>(why.landmark));
  val terms = val::object();
  for (const auto& [name, distance, score] : why.terms) {
    terms.set(std::string(name), object({{"distance", val(distance)}, {"score", val(score)}}));
  }
  val explained = object({{"label", val(label)},
                          {"terms", terms},
                          {"columns", scoresOf(why.columns)},
                          {"page", val(why.evidence.chartPage)},
                          {"input", typedArray<float>(why.input)},
                          {"reconstructions", rowArrays(why.reconstructions)},
                          {"leftovers", rowArrays(why.leftovers)},
                          {"unexplained", val::array(why.unexplained)},
                          {"landmark", landmark}});
  if (!why.columns.empty()) explained.set("rival", neuron.labels()[why.rival]);
  return explained;
}

val nearest(const Neuron& neuron, const val& image, const val& examples, size_t count) {
  return val::array(neuron.nearest(Images(image, 1).numbers(), imagesFor(neuron, examples), count));
}

val chart(const Neuron& neuron, size_t page, const std::string& label) {
  const Entry& entry = neuron.entry(page, label);
  if (entry.chart() == nullptr) fail(kNoCharts);
  return object({{"label", val(label)},
                 {"page", val(page)},
                 {"examples", val(static_cast<double>(entry.examples()))},
                 {"landmarks", val(entry.landmarkCount())},
                 {"mean", typedArray<float>(neuron.decode(asConstView(entry.chart()->mean()))[0])},
                 {"directions", rowArrays(neuron.decode(entry.chart()->directions()))},
                 {"deviations", val::array(entry.chart()->deviations())}});
}

val morphChart(const Neuron& neuron, size_t page, const std::string& label, const val& amounts) {
  const Chart* found = neuron.entry(page, label).chart();
  if (found == nullptr) fail(kNoCharts);
  const std::vector<float> row = morph(*found, Images(amounts, 1).numbers());
  return typedArray<float>(neuron.decode(asConstView(row))[0]);
}

val prototypes(const Neuron& neuron) {
  if (neuron.layer() == nullptr) fail("the neuron has no patch layer, or has not learned it yet");
  const PrototypeMap map = mapOf(neuron.layer()->prototypes());
  return object({{"columns", val(map.columns)}, {"tiles", rowArrays(map.tiles)}});
}

val describe(const Neuron& neuron) {
  std::vector<val> pages;
  for (const PageSummary& page : neuron.summary().pages) {
    std::vector<val> classes;
    classes.reserve(page.classes.size());
    for (const ClassSummary& each : page.classes) {
      classes.push_back(object({{"label", val(each.label)},
                                {"examples", val(static_cast<double>(each.learned + each.waiting))},
                                {"learned", val(static_cast<double>(each.learned))},
                                {"landmarks", val(each.landmarks)},
                                {"directions", val(each.directions)}}));
    }
    pages.push_back(object({{"classes", val::array(classes)},
                            {"floats", val(page.floats)},
                            {"silent", val(page.silent)}}));
  }
  return val::array(pages);
}

val weights(const Neuron& neuron) { return weightsObject(neuron.termWeights()); }
val labels(const Neuron& neuron) { return val::array(neuron.labels()); }
size_t inputSize(const Neuron& neuron) { return neuron.settings().inputSize; }
std::string input(const Neuron& neuron) { return neuron.settings().input; }
std::string preset(const Neuron& neuron) { return std::string(neuron.settings().presetName()); }
bool takesCellsOf(const Neuron& neuron) { return takesCells(neuron.settings().input); }
bool takesItemsOf(const Neuron& neuron) { return takesItems(neuron.settings().input); }
bool follow(const Neuron& neuron) { return neuron.settings().follow; }
std::string embedder(const Neuron& neuron) { return neuron.settings().embedder; }
void checkEmbedder(const Neuron& neuron, const std::string& given) {
  neuron.settings().checkEmbedder(given);
}
void setEmbedder(Neuron& neuron, const std::string& name) { neuron.setEmbedder(name); }
val unnamed(const Neuron& neuron, const val& labels) {
  return val::array(neuron.unnamed(texts(labels)));
}
void learnNames(Neuron& neuron, const val& labels, const val& rows) {
  neuron.learnNames(texts(labels), imagesFor(neuron, rows));
}
bool kindTakesItems(const std::string& name) {
  const auto isIt = [&](const InputKind& kind) { return kind.name == name; };
  return std::ranges::any_of(inputKinds(), isIt) && takesItems(name);
}
void merge(Neuron& neuron, const Neuron& other) { neuron.merge(other); }
void forgetPage(Neuron& neuron, size_t page) { neuron.forgetPage(page); }
void forgetLabel(Neuron& neuron, const std::string& label) { neuron.forgetLabel(label); }
void renameLabel(Neuron& neuron, const std::string& from, const std::string& to) {
  neuron.renameLabel(from, to);
}

void joinLabels(Neuron& neuron, const std::string& from, const std::string& into) {
  neuron.joinLabels(from, into);
}
float familiarShare(const Neuron& neuron) { return neuron.settings().familiarShare; }
void setFamiliarShare(Neuron& neuron, float share) { neuron.setFamiliarShare(share); }
std::string classWeight(const Neuron& neuron) { return neuron.settings().classWeight; }
void setClassWeight(Neuron& neuron, const std::string& weights) { neuron.setClassWeight(weights); }
float precision(const Neuron& neuron) { return neuron.settings().precision; }
void setPrecision(Neuron& neuron, float share) { neuron.setPrecision(share); }
float sureLimit(const Neuron& neuron) { return neuron.sureLimit().value_or(0); }

val vary(const val& image, size_t count, size_t seed) {
  return rowArrays(variations(Images(image, 1).numbers(), count, seed));
}

/// Each stroke is a flat array: x, y, x, y…
val drawDigit(const val& flatStrokes) {
  std::vector<Stroke> strokes;
  for (const val& flat : flatStrokes) {
    const std::vector<double> numbers = emscripten::convertJSArrayToNumberVector<double>(flat);
    Stroke& stroke = strokes.emplace_back();
    for (size_t i = 0; i + 1 < numbers.size(); i += 2)
      stroke.push_back({numbers[i], numbers[i + 1]});
  }
  return typedArray<float>(digitFromStrokes(strokes));
}

Bytes pixelsOf(const val& rgba, size_t width, size_t height) {
  checkPictureSize(width, height);
  return emscripten::convertJSArrayToNumberVector<uint8_t>(rgba);
}

val readDigit(const val& rgba, size_t width, size_t height) {
  return typedArray<float>(digitFromImage({pixelsOf(rgba, width, height), width, height}));
}

val readRow(const val& rgba, size_t width, size_t height, size_t inputSize) {
  return typedArray<float>(rowFromImage({pixelsOf(rgba, width, height), width, height}, inputSize));
}

}  // namespace

EMSCRIPTEN_BINDINGS(atlas) {
  emscripten::class_<Neuron>("CoreNeuron")
      .function("copy", guarded<duplicate>)
      .function("blank", guarded<blank>)
      .function("prototypes", guarded<prototypes>)
      .function("savedSize", guarded<savedSize>)
      .function("save", guarded<save>)
      .function("learn", guarded<learn>)
      .function("learnTable", guarded<learnTable>)
      .function("unlearn", guarded<unlearn>)
      .function("rowsOf", guarded<rowsOf>)
      .function("columns", guarded<columns>)
      .function("flush", guarded<flush>)
      .function("predict", guarded<predict>)
      .function("classify", guarded<classify>)
      .function("countCorrect", guarded<countCorrect>)
      .function("importances", guarded<importances>)
      .function("explain", guarded<explain>)
      .function("nearest", guarded<nearest>)
      .function("chart", guarded<chart>)
      .function("morph", guarded<morphChart>)
      .function("describe", guarded<describe>)
      .function("merge", guarded<merge>)
      .function("forgetPage", guarded<forgetPage>)
      .function("forgetLabel", guarded<forgetLabel>)
      .function("renameLabel", guarded<renameLabel>)
      .function("joinLabels", guarded<joinLabels>)
      .function("familiarShare", &familiarShare)
      .function("setFamiliarShare", guarded<setFamiliarShare>)
      .function("classWeight", &classWeight)
      .function("setClassWeight", guarded<setClassWeight>)
      .function("precision", &precision)
      .function("setPrecision", guarded<setPrecision>)
      .function("sureLimit", &sureLimit)
      .function("review", guarded<reviewRows>)
      .function("pick", guarded<pickRows>)
      .function("weights", guarded<weights>)
      .function("labels", &labels)
      .function("inputSize", &inputSize)
      .function("input", &input)
      .function("takesCells", &takesCellsOf)
      .function("takesItems", &takesItemsOf)
      .function("follow", &follow)
      .function("embedder", &embedder)
      .function("checkEmbedder", guarded<checkEmbedder>)
      .function("setEmbedder", guarded<setEmbedder>)
      .function("unnamed", guarded<unnamed>)
      .function("learnNames", guarded<learnNames>)
      .function("preset", &preset)
      .function("setExhaustive", &Neuron::setExhaustive)
      .function("pages", &Neuron::pages)
      .function("floats", &Neuron::floats)
      .function("waiting", &Neuron::waiting);
  emscripten::function("optionTypes", &optionTypes);
  emscripten::function("takesItems", &kindTakesItems);
  emscripten::function("create", guarded<create>);
  emscripten::function("vary", guarded<vary>);
  emscripten::function("load", guarded<load>);
  emscripten::function("drawDigit", guarded<drawDigit>);
  emscripten::function("readDigit", guarded<readDigit>);
  emscripten::function("readRow", guarded<readRow>);
}

}  // namespace atlas::wasm
