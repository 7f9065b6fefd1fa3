#include "test_first.hpp"

#include <iostream>
#include <nlohmann/json.hpp>
#include <utility>

#include "output.hpp"

namespace atlas::cli {
namespace {

constexpr size_t kMostStretches = 2048;
constexpr size_t kMostBytesAhead = 8'000'000;

double shareOfRows(uint64_t right, uint64_t rows) {
  return rows == 0 ? 0 : static_cast<double>(right) / static_cast<double>(rows);
}

}  // namespace

void addTestFirstOptions(CLI::App& command, TestFirstOptions& options) {
  constexpr const char* kGroup = "Testing first";
  const CLI::Range rows(uint64_t{1}, uint64_t{1'000'000'000});
  CLI::Option* on =
      command
          .add_flag("--test-first", options.on,
                    "Answer each row before learning it, in order. --out is then optional")
          ->group(kGroup);
  for (CLI::Option* option : {
           command.add_option("--report-every", options.reportEvery, "Rows between two reports")
               ->check(rows)
               ->capture_default_str(),
           command.add_option("--save-every", options.saveEvery, "Rows between two saves to --out")
               ->check(rows)
               ->needs("--out"),
           command.add_flag("--json", options.json, "Print the accuracy as JSON"),
       }) {
    option->needs(on)->group(kGroup);
  }
}

std::string contradictionNote(const Step& step) {
  return "rows labelled \"" + printable(step.contradicted.front()) +
         "\" contradict what the neuron knew: if labels change their meaning, make a new one with "
         "--follow";
}

void TestFirst::adapt(FeedOptions& read) {
  read.live = true;
  read.bufferBytes = std::min(read.bufferBytes, kMostBytesAhead);
}

Step TestFirst::learn(Neuron& neuron, ConstView inputs, std::span<const std::string> labels,
                      LearnOptions options) {
  const ConstRow weights = options.weights;
  Step step;
  for (size_t row = 0; row < labels.size(); ++row) {
    const ConstView input = inputs.rowRange(row, 1);
    const std::span<const std::string> label = labels.subspan(row, 1);
    const bool canAnswer = neuron.pages() > 0 && !neuron.labels().empty();
    const size_t right = canAnswer ? neuron.countCorrect(input, label) : 0;
    options.weights = weights.empty() ? weights : weights.subspan(row, 1);
    step = step.then(neuron.learnWith(input, label, options));
    // A row that weighs nothing has opened no page.
    const bool learned = weights.empty() || weights[row] >= 1 / kLargestWeight;
    if (options.page && learned) options.page = step.page;
    // An endless stream has no end to say it at.
    if (!step.contradicted.empty() && !std::exchange(suggestedFollow_, true)) {
      printNote("row " + std::to_string(total_.rows + 1) + ": " + contradictionNote(step));
    }
    total_.right += right;
    ++total_.rows;
    if (options_.saveEvery > 0 && total_.rows % options_.saveEvery == 0) save_();
    if (total_.rows % options_.reportEvery == 0) report(neuron);
  }
  return step;
}

TestFirst::Tally TestFirst::now(const Neuron& neuron) const {
  const double seconds = static_cast<double>(std::clock() - start_) / CLOCKS_PER_SEC;
  return {total_.rows, total_.right, seconds, neuron.floats()};
}

void TestFirst::report(const Neuron& neuron) {
  printNote(counted(total_.rows, "row") + ": " +
            percent(shareOfRows(total_.right - reportedRight_, options_.reportEvery)) +
            " of the last " + std::to_string(options_.reportEvery) + ", " +
            percent(shareOfRows(total_.right, total_.rows)) + " of all");
  reportedRight_ = total_.right;
  if (total_.rows % stretchRows_ == 0) curve_.push_back(now(neuron));
  if (curve_.size() < kMostStretches) return;
  stretchRows_ *= 2;
  std::erase_if(curve_, [this](const Tally& each) { return each.rows % stretchRows_ != 0; });
}

void TestFirst::printResult(const Neuron& neuron) const {
  const double accuracy = shareOfRows(total_.right, total_.rows);
  if (!options_.json) {
    std::cout << percent(accuracy) << " of " << counted(total_.rows, "row")
              << " answered rightly before learning\n";
    return;
  }
  std::vector<Tally> ends = curve_;
  if (total_.rows % stretchRows_ != 0) ends.push_back(now(neuron));
  Json curve = Json::array();
  Tally before;
  for (const Tally& end : ends) {
    curve.push_back({{"rows", end.rows},
                     {"accuracy", shareOfRows(end.right - before.right, end.rows - before.rows)},
                     {"seconds", end.seconds - before.seconds},
                     {"floats", end.floats}});
    before = end;
  }
  printJson({{"accuracy", accuracy},
             {"count", total_.rows},
             {"pages", neuron.pages()},
             {"floats", neuron.floats()},
             {"curve", curve}});
}

}  // namespace atlas::cli
