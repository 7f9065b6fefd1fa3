#include "cli/bench/report.hpp"

#include <sys/resource.h>

#include <cmath>
#include <iomanip>
#include <iostream>
#include <nlohmann/json.hpp>

#include "cli/output.hpp"

namespace atlas::cli {
namespace {

enum class Unit : uint8_t { share, count, seconds };

struct Figure {
  const char* key;
  const char* title;
  Unit unit;
  double value;
};

/// The single numbers of a run. All seeds of one command have the same ones.
std::vector<Figure> figuresOf(const Run& run) {
  std::vector<Figure> figures;
  const auto add = [&](const char* key, const char* title, Unit unit, auto value) {
    figures.push_back({key, title, unit, static_cast<double>(value)});
  };
  add("accuracy", "Accuracy", Unit::share, run.accuracy());
  add("floats", "Floats", Unit::count, run.floats);
  add("bytes", "Bytes", Unit::count, run.bytes);
  add("pages", "Pages", Unit::count, run.pages);
  if (run.forks) {
    add("falseForks", "False forks", Unit::count, run.forks->spurious);
    add("missedForks", "Missed forks", Unit::count, run.forks->missed);
    add("forkDelay", "Fork delay, examples", Unit::count, mean(run.forks->delays));
  }
  if (run.calibrationError) {
    add("calibrationError", "Calibration error", Unit::share, *run.calibrationError);
  }
  if (run.shortcuts) {
    add("shortcutsChecked", "Checked exhaustively", Unit::count, run.shortcuts->checked);
    add("shortcutsChanged", "Changed by shortcuts", Unit::count, run.shortcuts->changed);
  }
  if (!run.matrix.empty()) {
    add("backwardTransfer", "Backward transfer", Unit::share, backwardTransfer(run.matrix));
    add("forgetting", "Forgetting", Unit::share, forgetting(run.matrix));
  }
  add("learnSeconds", "Learning", Unit::seconds, run.learnSeconds);
  add("scoreSeconds", "Scoring", Unit::seconds, run.scoreSeconds);
  return figures;
}

template <typename Pick>
std::vector<double> overSeeds(const Report& report, const Pick& pick) {
  std::vector<double> values;
  values.reserve(report.runs.size());
  for (const Run& run : report.runs) values.push_back(pick(run));
  return values;
}

std::vector<Figure> meanFigures(const Report& report) {
  std::vector<Figure> figures = figuresOf(report.runs.front());
  for (size_t i = 0; i < figures.size(); ++i) {
    figures[i].value =
        mean(overSeeds(report, [i](const Run& run) { return figuresOf(run)[i].value; }));
  }
  return figures;
}

double spread(const Report& report) {
  return standardDeviation(overSeeds(report, [](const Run& run) { return run.accuracy(); }));
}

/// Six decimals at most, and none for a whole number.
Json number(double value) {
  if (value == std::round(value)) return std::llround(value);
  return std::round(value * 1e6) / 1e6;
}

Json numbers(const std::vector<double>& values) {
  Json list = Json::array();
  for (const double value : values) list.push_back(number(value));
  return list;
}

Json traceJson(const std::vector<TracePoint>& trace) {
  Json columns;
  for (const auto& [examples, task, paging] : trace) {
    columns["examples"].push_back(examples);
    columns["task"].push_back(task);
    columns["page"].push_back(paging.page);
    columns["familiarity"].push_back(number(paging.familiarity));
    for (const auto& [term, weight] : paging.weights) columns[term].push_back(number(weight));
  }
  return columns;
}

Json runJson(const Run& run, uint64_t seed) {
  Json json{{"seed", seed}};
  for (const Figure& figure : figuresOf(run)) json[figure.key] = number(figure.value);
  json["taskAccuracies"] = numbers(run.taskAccuracies);
  for (const std::vector<double>& row : run.matrix) json["matrix"].push_back(numbers(row));
  if (!run.curve.empty()) json["curve"] = numbers(run.curve);
  if (!run.trace.empty()) json["trace"] = traceJson(run.trace);
  return json;
}

/// The most memory that this process has held, the data included.
size_t peakBytes() {
  rusage usage{};
  getrusage(RUSAGE_SELF, &usage);
#ifdef __APPLE__
  return static_cast<size_t>(usage.ru_maxrss);
#else
  return static_cast<size_t>(usage.ru_maxrss) * 1024;
#endif
}

std::string decimal(double value, int digits) {
  std::ostringstream text;
  text << std::fixed << std::setprecision(digits) << value;
  return text.str();
}

std::string shown(const Figure& figure) {
  if (figure.unit == Unit::share) return percent(figure.value);
  if (figure.unit == Unit::seconds) return decimal(figure.value, 2) + " s";
  return decimal(figure.value, figure.value == std::round(figure.value) ? 0 : 1);
}

void printSeries(const Report& report) {
  const Run& first = report.runs.front();
  const auto cell = [&](const auto& pick) {
    return decimal(100 * mean(overSeeds(report, pick)), 1);
  };
  Table matrix(first.matrix.size());
  for (size_t t = 0; t < matrix.size(); ++t) {
    for (size_t i = 0; i <= t; ++i) {
      matrix[t].push_back(cell([=](const Run& run) { return run.matrix[t][i]; }));
    }
  }
  if (!matrix.empty()) std::cout << "\nAccuracy on each task (across) after each task (down)\n";
  printTable(matrix);

  Table curve((first.curve.size() + 9) / 10);
  for (size_t t = 0; t < first.curve.size(); ++t) {
    curve[t / 10].push_back(cell([=](const Run& run) { return run.curve[t]; }));
  }
  if (!curve.empty()) std::cout << "\nAccuracy on the tasks so far, after each task\n";
  printTable(curve);

  if (first.trace.empty()) return;
  Table trace{{"Examples", "Task", "Page"}};
  for (const auto& [term, weight] : first.trace.front().paging.weights) {
    std::string& title = trace[0].emplace_back(term);
    title[0] = static_cast<char>(std::toupper(title[0]));
  }
  for (const auto& [examples, task, paging] : first.trace) {
    trace.push_back({std::to_string(examples), std::to_string(task), std::to_string(paging.page)});
    for (const auto& [term, weight] : paging.weights) trace.back().push_back(decimal(weight, 3));
  }
  std::cout << "\nThe vote's weights, seed " << report.firstSeed << '\n';
  printTable(trace);
}

}  // namespace

void Report::printForPeople() const {
  std::cout << method << " on " << benchmark << ", " << runs.size()
            << (runs.size() == 1 ? " seed, " : " seeds, ") << (validation ? "validation" : "test")
            << " data\n\n";
  Table table;
  for (const Figure& figure : meanFigures(*this)) table.push_back({figure.title, shown(figure)});
  if (runs.size() > 1) table[0][1] += " ± " + decimal(100 * spread(*this), 2);
  printTable(table);
  printSeries(*this);
}

void Report::printAsJson() const {
  Json json{{"benchmark", benchmark},
            {"method", method},
            {"validation", validation},
            {"tasks", runs.front().taskAccuracies.size()},
            {"batch", batch},
            {"seeds", runs.size()},
            {"std", number(spread(*this))}};
  for (const Figure& figure : meanFigures(*this)) json[figure.key] = number(figure.value);
  json["peakBytes"] = peakBytes();
  uint64_t seed = firstSeed;
  for (const Run& run : runs) json["runs"].push_back(runJson(run, seed++));
  printJson(json);
}

void Report::printAsCsv() const {
  std::cout << "benchmark,method,seed";
  for (const Figure& figure : figuresOf(runs.front())) std::cout << ',' << figure.key;
  uint64_t seed = firstSeed;
  for (const Run& run : runs) {
    std::cout << '\n' << benchmark << ',' << method << ',' << seed++;
    for (const Figure& figure : figuresOf(run)) std::cout << ',' << number(figure.value);
  }
  std::cout << '\n';
}

}  // namespace atlas::cli
