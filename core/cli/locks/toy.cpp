#include <iostream>
#include <nlohmann/json.hpp>

#include "../output.hpp"
#include "atlas/error.hpp"
#include "atlas/locks/lock.hpp"
#include "locks.hpp"

namespace atlas::cli {
namespace {

struct ToyStart {
  std::string name;
  locks::Angles angles;
  std::optional<double> paper;  ///< Its iterations to 90°.
};

std::vector<ToyStart> namedStarts() {
  return {{"anti-symmetric", {90, 180, 270}, 30},
          {"collapsed", {0, 0, 0}, 60},
          {"tri-fold", {60, 180, 300}, 40},
          {"225", {135, 225, 315}, 22.5}};
}

struct ToyOptions {
  std::vector<std::string> starts;
  double target = 90;
  size_t seeds = 20;
  size_t iterations = 200;
  size_t dimensions = 16;
  bool json = false;
};

ToyStart findStart(const std::string& text) {
  for (const ToyStart& known : namedStarts()) {
    if (known.name == text) return known;
  }
  ToyStart start{text, {}, {}};
  const std::vector<std::string> numbers = CLI::detail::split(text, ',');
  for (size_t i = 0; i < start.angles.size(); ++i) {
    if (numbers.size() != 3 || !CLI::detail::lexical_cast(numbers[i], start.angles[i])) {
      fail("unknown start '", text,
           "'; expected anti-symmetric, collapsed, tri-fold, 225, or three angles such as "
           "10,20,200");
    }
  }
  return start;
}

/// Null where it falls among the runs that never got there.
Json quantileOf(std::vector<double> values, double share) {
  std::ranges::sort(values);
  const double at = share * static_cast<double>(values.size() - 1);
  const double low = values[static_cast<size_t>(at)];
  const double high = values[static_cast<size_t>(std::ceil(at))];
  return std::isfinite(high) ? Json(std::lerp(low, high, at - std::floor(at))) : Json();
}

Json runToy(const ToyStart& start, const ToyOptions& options) {
  std::vector<double> broken;
  std::vector<double> locked;
  std::vector<double> misses;
  const auto orNever = [](std::optional<size_t> at) {
    return at ? static_cast<double>(*at) : HUGE_VAL;
  };
  for (size_t seed = 0; seed < options.seeds; ++seed) {
    locks::Lock lock(start.angles, options.target, seed, options.dimensions);
    for (size_t i = 0; i < options.iterations; ++i) lock.step();
    broken.push_back(orNever(lock.brokenAt()));
    locked.push_back(orNever(lock.lockedAt()));
    misses.push_back(std::abs(lock.miss()));
  }
  return {{"start", start.name},
          {"angles", start.angles},
          {"paper", start.paper && options.target == 90 ? Json(*start.paper) : Json()},
          {"median", quantileOf(broken, 0.5)},
          {"quartiles", {quantileOf(broken, 0.25), quantileOf(broken, 0.75)}},
          {"everyPart", quantileOf(locked, 0.5)},
          {"finalMiss", quantileOf(misses, 0.5)},
          {"iterations", broken}};
}

void toy(const ToyOptions& options) {
  std::vector<ToyStart> starts;
  std::ranges::transform(options.starts, std::back_inserter(starts), findStart);
  Json runs;
  for (const ToyStart& start : starts.empty() ? namedStarts() : starts)
    runs.push_back(runToy(start, options));
  if (options.json)
    return printJson({{"target", options.target}, {"seeds", options.seeds}, {"starts", runs}});

  const auto cell = [&](const Json& value) {
    std::ostringstream text;
    value.is_null() ? text << "over " << options.iterations : text << value.get<double>();
    return text.str();
  };
  Table table{{"Start", "The paper", "Median", "Quartiles", "Every part"}};
  for (const Json& run : runs) {
    table.push_back(
        {run["start"], run["paper"].is_null() ? "-" : cell(run["paper"]), cell(run["median"]),
         cell(run["quartiles"][0]) + " to " + cell(run["quartiles"][1]), cell(run["everyPart"])});
  }
  printTable(table);
  std::cout << "Iterations until the mean cosine is that of " << options.target
            << "°, and until every part's stays so, over " << counted(options.seeds, "seed")
            << '\n';
}

}  // namespace

void addLocksToy(CLI::App& app) {
  const auto options = std::make_shared<ToyOptions>();
  CLI::App& command =
      *app.add_subcommand("toy", "Count the iterations that lock three parts to a whole");
  command.footer("Example: atlas locks toy --start collapsed --start 10,20,200 --target 60");
  command.add_option("--start", options->starts,
                     "anti-symmetric, collapsed, tri-fold, 225, or three angles");
  command.add_option("--target", options->target, "The angle to lock at, in degrees")
      ->capture_default_str();
  command.add_option("--seeds", options->seeds, "Runs for each start")
      ->check(CLI::Range(1, 10'000))
      ->capture_default_str();
  command.add_option("--iterations", options->iterations, "Of each run")
      ->check(CLI::Range(1, 100'000))
      ->capture_default_str();
  command.add_option("--dimensions", options->dimensions, "Of the vectors")->capture_default_str();
  command.add_flag("--json", options->json, "Print JSON");
  command.callback([options] { toy(*options); });
}

}  // namespace atlas::cli
