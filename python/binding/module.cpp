// The core as atlas_neuron._core. A neuron never changes here: a call gives a new one, which shares
// its memory. So one thread may ask while another teaches. _core.pyi has the types.
#include <nanobind/ndarray.h>
#include <nanobind/stl/filesystem.h>
#include <nanobind/stl/optional.h>
#include <nanobind/stl/pair.h>
#include <nanobind/stl/string.h>
#include <nanobind/stl/string_view.h>
#include <nanobind/stl/variant.h>
#include <nanobind/stl/vector.h>

#include "arrays.hpp"
#include "asking.hpp"
#include "atlas/files/model_file.hpp"
#include "atlas/math/threads.hpp"
#include "atlas/names.hpp"
#include "atlas/networks/embedder.hpp"
#include "atlas/neuron/input_choice.hpp"
#include "atlas/neuron/input_kinds.hpp"
#include "atlas/neuron/options.hpp"
#include "atlas/pictures/digit.hpp"
#include "calls.hpp"
#include "command.hpp"
#include "embedders.hpp"
#include "sounds.hpp"
#include "tables.hpp"

namespace atlas::python {
namespace {

using Texts = std::vector<std::string>;
template <size_t Dimensions>
using Floats = nb::ndarray<const float, nb::ndim<Dimensions>, nb::c_contig, nb::device::cpu>;

ConstView viewOf(const Floats<2>& rows) { return {rows.data(), rows.shape(0), rows.shape(1)}; }

/// An array's own memory, or a `Table`. It may be used without the GIL.
class Input {
 public:
  explicit Input(nb::handle given) {
    if (nb::isinstance<Table>(given)) {
      table_ = &nb::cast<const Table&>(given);
    } else {
      array_ = nb::cast<Floats<2>>(given, false);
    }
  }

  ConstView rowsFor(const Neuron& neuron) {
    if (table_ == nullptr) return viewOf(array_);
    parsed_ = neuron.rowsOf(*table_);
    return parsed_;
  }

  Step teach(Neuron& neuron, const Texts& labels, const LearnOptions& options) const {
    return table_ != nullptr ? neuron.learn(*table_, labels, options)
                             : neuron.learnWith(viewOf(array_), labels, options);
  }

  /// Calls `use` with the table or the array's rows.
  template <typename Use>
  auto visit(const Use& use) const {
    return table_ != nullptr ? use(*table_) : use(viewOf(array_));
  }

 private:
  const Table* table_ = nullptr;
  Floats<2> array_;
  Matrix parsed_;
};

/// The options that Python offers, with their types.
nb::dict optionTypes() {
  const nb::module_ builtins = nb::module_::import_("builtins");
  constexpr std::array kTypes{"bool", "int", "float", "str"};
  nb::dict types;
  for (const NeuronOption& option : neuronOptions()) {
    if (option.use == NeuronOption::Use::experiment) continue;
    types[option.spelled('_').c_str()] = builtins.attr(kTypes[static_cast<size_t>(option.type)]);
  }
  return types;
}

/// _options.py has given each value its type.
Options optionsOf(const nb::dict& given, size_t inputSize) {
  Options options{inputSize};
  for (const NeuronOption& option : neuronOptions()) {
    const std::string name = option.spelled('_');
    if (!given.contains(name)) continue;
    const auto value = nb::cast<OptionValue>(given[name.c_str()]);
    option.check(value, name);
    option.give(options, value);
  }
  return options;
}

std::string chooseInput(const Floats<2>& rows) {
  return released([&] { return inputFor({}, viewOf(rows)); });
}

bool needsLengths(const Floats<2>& rows, const Texts& labels) {
  return released([&] { return lengthsTellLabels(viewOf(rows), labels); });
}

Neuron create(const nb::dict& given, size_t inputSize, const std::optional<Floats<2>>& sample,
              const std::string& labelType, const Texts& textColumns) {
  Options options = optionsOf(given, inputSize);
  return released([&] {
    if (sample) options.sample = ColumnSurvey(viewOf(*sample));
    Settings settings = settingsFrom(options);
    // As the command notes it, so that it reads later files in the same units.
    settings.origin.kind = inputKind(settings.input).origin().kind;
    settings.labelType = labelType;
    settings.textColumns.texts = textColumns;
    return Neuron(settings);
  });
}

/// As if it were merged into a new neuron with these options, and with its own for the rest.
Neuron adopted(const Neuron& neuron, const nb::dict& given) {
  const Options options = optionsOf(given, 0);
  return released([&] {
    const Settings ours =
        mergedSettings(withOptions(neuron.settings(), options), neuron.settings());
    Neuron next = neuron;
    if (ours.budget != neuron.settings().budget) {
      next = Neuron(ours);
      next.merge(neuron);
    }
    next.setFamiliarShare(ours.familiarShare);
    next.setClassWeight(ours.classWeight);
    next.setPrecision(ours.precision);
    return next;
  });
}

template <typename Edit>
Neuron edited(const Neuron& neuron, const Edit& edit) {
  return released([&] {
    Neuron next = neuron;
    edit(next);
    return next;
  });
}

template <typename... Arguments>
auto editing(void (Neuron::*method)(Arguments...)) {
  return [method](const Neuron& neuron, Arguments... arguments) {
    return edited(neuron, [&](Neuron& next) { (next.*method)(arguments...); });
  };
}

std::pair<Neuron, Step> learn(const Neuron& neuron, nb::handle rows, const Texts& labels,
                              const std::optional<Floats<1>>& weights, std::optional<size_t> page) {
  const Input input(rows);
  LearnOptions options{.page = page};
  if (weights) options.weights = {weights->data(), weights->size()};
  Step step;
  Neuron taught = edited(neuron, [&](Neuron& next) { step = input.teach(next, labels, options); });
  return {std::move(taught), step};
}

Neuron unlearn(const Neuron& neuron, nb::handle rows, const Texts& labels,
               const std::optional<Floats<1>>& weights) {
  Input input(rows);
  const ConstRow given = weights ? ConstRow(weights->data(), weights->size()) : ConstRow();
  return edited(neuron, [&](Neuron& next) { next.unlearn(input.rowsFor(neuron), labels, given); });
}

std::pair<Neuron, Step> flush(const Neuron& neuron) {
  Step step;
  Neuron flushed = edited(neuron, [&](Neuron& next) { step = next.flush(); });
  return {std::move(flushed), step};
}

/// For a neuron that takes rows of numbers, so that later ones can be matched by name.
Neuron named(const Neuron& neuron, const Texts& names, const std::vector<size_t>& ignored) {
  TableColumns columns;
  for (const std::string& name : names) columns.all.push_back({name});
  for (const size_t place : ignored) columns.all.at(place).role = TableColumn::Role::ignored;
  return edited(neuron, [&](Neuron& next) { next.addColumns(columns); });
}

nb::object classify(const Neuron& neuron, nb::handle rows) {
  Input input(rows);
  const std::vector<size_t> best = released([&] { return neuron.classify(input.rowsFor(neuron)); });
  return arrayOf(std::vector<int64_t>(best.begin(), best.end()), {best.size()});
}

nb::tuple predict(const Neuron& neuron, nb::handle rows) {
  Input input(rows);
  const size_t classes = neuron.labels().size();
  std::vector<double> probabilities;
  std::vector<double> familiarity;
  std::vector<uint8_t> familiar;
  runReleased([&] {
    const ConstView all = input.rowsFor(neuron);
    probabilities.resize(all.rows() * classes);
    familiarity.resize(all.rows());
    familiar.resize(all.rows());
    neuron.predictEach(all, [&](size_t row, const Answer& answer) {
      // Python expects a sum of 1, to a double's precision and also for a single class.
      double sum = 0;
      for (const RankedClass& each : answer.ranking) sum += each.probability;
      for (const RankedClass& each : answer.ranking) {
        probabilities[row * classes + each.label] = each.probability / sum;
      }
      familiarity[row] = answer.familiarity;
      familiar[row] = answer.familiar ? 1 : 0;
    });
  });
  const size_t count = familiar.size();
  return nb::make_tuple(arrayOf(std::move(probabilities), {count, classes}),
                        arrayOf(std::move(familiarity), {count}),
                        arrayOf(std::move(familiar), {count}));
}

nb::object sureOf(const Neuron& neuron, nb::handle rows) {
  Input input(rows);
  std::vector<uint8_t> sure;
  runReleased([&] {
    for (const Answer& answer : neuron.predictTop(input.rowsFor(neuron), 0))
      sure.push_back(answer.sure ? 1 : 0);
  });
  const size_t count = sure.size();
  return arrayOf(std::move(sure), {count});
}

nb::object pickRows(const Neuron& neuron, nb::handle rows, size_t count) {
  const Input input(rows);
  const Rows picked = released([&] {
    return input.visit([&](const auto& pile) { return neuron.pickToLabel(pile, count); });
  });
  return arrayOf(std::vector<int64_t>(picked.begin(), picked.end()), {picked.size()});
}

nb::dict reviewRows(const Neuron& neuron, nb::handle rows, const Texts& labels, const Texts& groups,
                    const Rows& confirmed, const Rows& untested) {
  const Input input(rows);
  const ReviewOptions options{groups, confirmed, untested};
  return dictOf(released([&] {
    return input.visit([&](const auto& all) { return neuron.review(all, labels, options); });
  }));
}

nb::dict explain(const Neuron& neuron, nb::handle row, const std::string& label) {
  Input input(row);
  const Explanation why = released([&] { return neuron.explain(input.rowsFor(neuron)[0], label); });
  const bool table = !why.columns.empty();
  nb::dict terms;
  for (const TermScore& term : why.terms) terms[nb::cast(term.name)] = term.score;
  nb::dict columns;
  for (const ColumnScore& column : why.columns) columns[nb::cast(column.name)] = column.score;
  nb::dict parts;
  parts["terms"] = terms;
  parts["columns"] = columns;
  parts["rival"] = table ? nb::cast(neuron.labels()[why.rival]) : nb::none();
  parts["page"] = table ? nb::none() : nb::cast(why.evidence.chartPage);
  parts["reconstructions"] = arrayOf(why.reconstructions);
  parts["unexplained"] = arrayOf(why.unexplained);
  parts["landmark"] = arrayOf(why.landmark);
  return parts;
}

nb::object nearest(const Neuron& neuron, nb::handle row, nb::handle examples, size_t count) {
  Input one(row);
  Input all(examples);
  const std::vector<size_t> places =
      released([&] { return neuron.nearest(one.rowsFor(neuron)[0], all.rowsFor(neuron), count); });
  return arrayOf(std::vector<int64_t>(places.begin(), places.end()), {places.size()});
}

nb::list describe(const Neuron& neuron) {
  const Summary summary = released([&] { return neuron.summary(); });
  nb::list pages;
  for (const PageSummary& page : summary.pages) {
    nb::dict examples;
    for (const ClassSummary& each : page.classes) {
      examples[nb::cast(each.label)] = each.learned + each.waiting;
    }
    pages.append(examples);
  }
  return pages;
}

nb::list columnsOf(const Neuron& neuron) {
  nb::list columns;
  for (const TableColumn& column : neuron.columns().all) {
    columns.append(nb::make_tuple(column.name, column.kind()));
  }
  return columns;
}

/// For each of the caller's columns. A date has the scores of its parts too.
std::vector<double> importances(const Neuron& neuron) {
  const std::vector<ColumnScore> scores = released([&] { return neuron.importances(); });
  const std::vector<TableColumn>& all = neuron.columns().all;
  std::vector<double> sums(all.size());
  for (size_t input = 0; const size_t place : neuron.columns().inputs())
    sums[all[place].isPart() ? all[place].form.source : place] += scores[input++].score;
  return pick(sums, rowsWhere(all.size(), [&](size_t place) {
                return !all[place].isPart() && all[place].role != TableColumn::Role::label;
              }));
}

/// The options that would make such a neuron.
nb::dict optionsFor(const Neuron& neuron) {
  nb::dict options;
  for (const NeuronOption& option : neuronOptions()) {
    if (option.use == NeuronOption::Use::experiment) continue;
    options[option.spelled('_').c_str()] = option.read(neuron.settings());
  }
  return options;
}

/// Whether its rows are pixels whose scale matters: a unit row is the same from 0 to 255.
bool needsUnitPixels(const Neuron& neuron) {
  const Settings& settings = neuron.settings();
  const Origin::Kind kind = settings.origin.kind;
  return !settings.root && (kind == Origin::Kind::pixels || kind == Origin::Kind::digits);
}

void save(const Neuron& neuron, const std::filesystem::path& file, int bits) {
  try {
    runReleased([&] { saveNeuron(neuron, file, encodingOf(bits)); });
  } catch (const FileError& error) {
    PyErr_Format(PyExc_OSError, "%s", error.what());
    throw nb::python_error();
  }
}

nb::bytes pickled(const Neuron& neuron) {
  const Bytes file = released([&] { return neuron.save(); });
  return nb::bytes(file.data(), file.size());
}

void unpickle(Neuron* place, const nb::bytes& file) {
  const std::span bytes(static_cast<const uint8_t*>(file.data()), file.size());
  new (place) Neuron(released([&] { return Neuron::load(bytes); }));
}

nb::object drawDigit(const std::vector<std::vector<std::pair<double, double>>>& lines) {
  std::vector<Stroke> strokes;
  for (const auto& line : lines) {
    Stroke& stroke = strokes.emplace_back();
    for (const auto& [x, y] : line) stroke.push_back({x, y});
  }
  return arrayOf(released([&] { return digitFromStrokes(strokes); }));
}

void bindNeuron(nb::module_& module) {
  using nb::arg;
  nb::class_<Neuron>(module, "Neuron")
      .def_static("create", create, arg(), arg(), arg().noconvert().none(), arg(),
                  arg("text_columns") = Texts())
      .def_static("load",
                  [](const std::filesystem::path& file) {
                    return released([&] { return loadNeuron(file); });
                  })
      .def("save", save)
      .def("__getstate__", pickled)
      .def("__setstate__", unpickle)
      .def("learn", learn, arg(), arg(), arg().noconvert().none(), arg().none())
      .def("unlearn", unlearn, arg(), arg(), arg().noconvert().none())
      .def("flush", flush)
      .def("classify", classify)
      .def("predict", predict)
      .def("sure", sureOf)
      .def("pick", pickRows)
      .def("review", reviewRows)
      .def("explain", explain)
      .def("importances", importances)
      .def("nearest", nearest)
      .def("describe", describe)
      .def("named", named)
      .def("adopted", adopted)
      .def("check_embedder",
           [](const Neuron& n, std::string_view given) { n.settings().checkEmbedder(given); })
      .def("blank", [](const Neuron& n) { return released([&] { return n.blank(); }); })
      .def("merge", editing(&Neuron::merge))
      .def("forget_page", editing(&Neuron::forgetPage))
      .def("forget_label", editing(&Neuron::forgetLabel))
      .def("rename_label", editing(&Neuron::renameLabel))
      .def("join_labels", editing(&Neuron::joinLabels))
      .def("with_familiar_share", editing(&Neuron::setFamiliarShare))
      .def("with_class_weight", editing(&Neuron::setClassWeight))
      .def("with_embedder", editing(&Neuron::setEmbedder))
      .def("unnamed", [](const Neuron& n, const Texts& labels) { return n.unnamed(labels); })
      .def("with_names",
           [](const Neuron& n, const Texts& labels) {
             return edited(n, [&](Neuron& next) { teachNames(next, labels); });
           })
      .def("with_precision", editing(&Neuron::setPrecision))
      .def("places_of",
           [](const Neuron& n, const Texts& all) { return n.columns().match(all).inputs; })
      .def_prop_ro("labels", &Neuron::labels)
      .def_prop_ro("sure_limit", &Neuron::sureLimit)
      .def_prop_ro("pages", &Neuron::pages)
      .def_prop_ro("floats", &Neuron::floats)
      .def_prop_ro("columns", columnsOf)
      .def_prop_ro("options", optionsFor)
      .def_prop_ro("needs_unit_pixels", needsUnitPixels)
      .def_prop_ro("takes_cells", [](const Neuron& n) { return takesCells(n.settings().input); })
      .def_prop_ro("input", [](const Neuron& n) { return n.settings().input; })
      .def_prop_ro("text_columns", [](const Neuron& n) { return n.settings().textColumns.texts; })
      .def_prop_ro("input_size", [](const Neuron& n) { return n.settings().inputSize; })
      .def_prop_ro("label_type", [](const Neuron& n) { return n.settings().labelType; });
}

}  // namespace

NB_MODULE(_core, module) {
  // A daemon thread may still hold a neuron at exit, which is no leak.
  nb::set_leak_warnings(false);
  prepareCalls();
  bindTable(module);
  bindNeuron(module);
  bindEmbedders(module);
  bindSounds(module);
  bindCommand(module);
  nb::class_<Step>(module, "Step")
      .def_ro("page", &Step::page)
      .def_ro("full", &Step::full)
      .def_ro("discarded", &Step::discarded)
      .def_ro("lost_corrections", &Step::lostCorrections)
      .def_ro("contradicted", &Step::contradicted)
      .def_ro("notes", &Step::notes);
  module.attr("VERSION") = ATLAS_VERSION;
  module.attr("NEW_PAGE") = Neuron::kNewPage;
  module.attr("OPTION_TYPES") = optionTypes();
  module.def("choose_input", chooseInput, nb::arg().noconvert());
  module.def("lengths_tell_labels", needsLengths, nb::arg().noconvert(), nb::arg());
  module.def("takes_cells", takesCells);
  module.def("takes_items", takesItems);
  module.def("takes_sample",
             [](std::string_view input) { return lists(inputKind(input).options, "sample"); });
  module.def("digit_from_strokes", drawDigit);
  module.def("set_threads", [](size_t count) { runReleased([count] { setThreads(count); }); });
}

}  // namespace atlas::python
