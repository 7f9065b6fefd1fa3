#include <iostream>
#include <nlohmann/json.hpp>

#include "../output.hpp"
#include "../progress.hpp"
#include "atlas/files/files.hpp"
#include "atlas/locks/evaluation.hpp"
#include "atlas/readers/decode.hpp"
#include "locks.hpp"

namespace atlas::cli {
namespace {

using Path = std::filesystem::path;

/// Each picture with its segmentation. One without the other is an error, not a smaller test.
std::map<std::string, std::array<Path, 2>> examplesIn(const Path& folder) {
  std::map<std::string, std::array<Path, 2>> examples;
  std::error_code error;
  for (const Path& file : std::filesystem::directory_iterator(folder, error)) {
    std::string name = file.stem().string();
    if (!namedAsPicture(file) || name.starts_with('.')) continue;
    const bool ids = name.ends_with("_seg");
    if (ids) name.resize(name.size() - 4);
    Path& slot = examples[name][ids ? 1 : 0];
    if (!slot.empty()) throw FileError(file, "has the same name as " + slot.filename().string());
    slot = file;
  }
  if (error) throw FileError(folder, error.value());
  if (examples.empty()) throw FileError(folder, "has no pairs named NAME.png and NAME_seg.png");
  for (const auto& [name, files] : examples) {
    if (files[0].empty()) throw FileError(files[1], "has no picture " + name + ".png beside it");
    if (files[1].empty())
      throw FileError(files[0], "has no segmentation " + name + "_seg.png beside it");
  }
  return examples;
}

Json jsonOfScores(const locks::Scores& scores) {
  return {{"accuracy", scores.accuracy}, {"miou", scores.miou}};
}

void printLocksReport(const locks::Report& report, bool json) {
  if (json) {
    Json out = jsonOfScores(report.machine);
    out["controls"] = {{"majority", jsonOfScores(report.majority)},
                       {"copy", jsonOfScores(report.copy)},
                       {"noAgreement", jsonOfScores(report.noAgreement)}};
    out["pictures"] = report.pictures;
    out["validPaths"] = report.validPaths;
    out["disagreement"] = report.disagreement;
    out["misalignment"] = report.misalignment;
    return printJson(out);
  }
  Table table;
  for (const auto& [title, figures] : {std::pair("Accuracy", &locks::Scores::accuracy),
                                       std::pair("Mean IoU", &locks::Scores::miou)}) {
    table.push_back({title});
    for (size_t level = 1; level <= report.machine.miou.size(); ++level)
      table.back().push_back("Level " + std::to_string(level));
    for (const auto& [name, scores] : {std::pair("  the machine", report.machine),
                                       std::pair("  majority class", report.majority),
                                       std::pair("  copying the labels", report.copy),
                                       std::pair("  no agreement", report.noAgreement)}) {
      table.push_back({name});
      for (const double figure : scores.*figures) table.back().push_back(percent(figure));
    }
  }
  printTable(table);
  std::cout << counted(report.pictures, "picture") << ", where the levels agreed on a path at "
            << percent(report.validPaths) << " of pixels\n";
}

void evaluateMachine(const Viewing& viewing, const Path& folder) {
  locks::Machine machine = loadMachine(viewing.model);
  locks::Evaluation evaluation(machine, viewing.rounds.value_or(machine.settings().rounds),
                               viewing.ordeal);
  {
    const auto examples = examplesIn(folder);
    const PatchNetwork network(machine.settings());
    Progress progress("Parsing", examples.size());
    for (const auto& [name, files] : examples) {
      locks::Scene scene = readScene(files[0], viewing.crop, machine.settings().side);
      readLabels(scene, files[1], machine.hierarchy());
      locks::Sight sight = evaluation.sightOf(scene);
      network.serve(sight);
      evaluation.add(sight);
      progress.advance(1);
    }
  }
  printLocksReport(about(folder, [&] { return evaluation.report(); }), viewing.json);
}

}  // namespace

void addLocksEval(CLI::App& app) {
  const auto viewing = std::make_shared<Viewing>();
  const auto folder = std::make_shared<std::string>();
  CLI::App& command = *app.add_subcommand("eval", "Score a model beside three controls");
  command.footer("Example: atlas locks eval face.atlas faces --rotate 90");
  viewing->addOptionsTo(command);
  command.add_option("FOLDER", *folder, "Pairs named NAME.png and NAME_seg.png")->required();
  command.callback([viewing, folder] { evaluateMachine(*viewing, *folder); });
}

}  // namespace atlas::cli
