#include "atlas/locks/parse.hpp"

#include <nlohmann/json.hpp>

#include "../output.hpp"
#include "atlas/files/files.hpp"
#include "atlas/readers/decode.hpp"
#include "locks.hpp"

namespace atlas::cli {
namespace {

struct ParseOptions : Viewing {
  std::string picture;
  std::string out;
};

Json jsonOfTree(const std::vector<locks::Branch>& branches, const locks::Hierarchy& hierarchy) {
  Json list = Json::array();
  for (const auto& [level, label, pixels, box, parts] : branches) {
    list.push_back({{"name", hierarchy[level][label].name},
                    {"level", level + 1},
                    {"pixels", pixels},
                    {"box", {box.left, box.top, box.width(), box.height()}},
                    {"parts", jsonOfTree(parts, hierarchy)}});
  }
  return list;
}

void listBranches(const Json& branches, const std::string& indent, Table& table) {
  for (const Json& branch : branches) {
    table.push_back({indent + branch["name"].get<std::string>(), branch["pixels"].dump()});
    listBranches(branch["parts"], indent + "  ", table);
  }
}

Picture colouredMap(const std::vector<uint8_t>& map,
                    const std::vector<locks::Hierarchy::Class>& classes, size_t side) {
  const size_t zoom = std::max<size_t>(1, 256 / side);
  Picture picture{{}, side * zoom, side * zoom};
  for (size_t at = 0; at < picture.width * picture.height; ++at) {
    const auto [red, green, blue] =
        classes[map[at / picture.width / zoom * side + at % picture.width / zoom]].colour;
    picture.rgba.insert(picture.rgba.end(), {red, green, blue, 255});
  }
  return picture;
}

void parsePicture(const ParseOptions& options) {
  locks::Machine machine = loadMachine(options.model);
  const locks::Hierarchy& hierarchy = machine.hierarchy();
  const size_t side = machine.settings().side;
  locks::Sight sight =
      machine.sightOf(readScene(options.picture, options.crop, side), options.ordeal);
  PatchNetwork(machine.settings()).serve(sight);
  locks::Pass pass;
  const locks::Maps maps =
      locks::parse(machine, sight, options.rounds.value_or(machine.settings().rounds), pass).maps;

  Json json{{"side", side}, {"tree", jsonOfTree(locks::treeOf(maps, side), hierarchy)}};
  for (size_t level = 0; level < maps.size(); ++level) {
    Json classes;
    for (const auto& each : hierarchy[level])
      classes.push_back({{"name", each.name}, {"colour", each.colour}});
    json["levels"].push_back({{"classes", classes}, {"map", maps[level]}});
  }
  if (!options.out.empty()) {
    const std::filesystem::path folder = options.out;
    makeFolder(folder);
    for (size_t level = 0; level < maps.size(); ++level) {
      replaceFile(folder / ("level-" + std::to_string(level + 1) + ".png"),
                  encodePng(colouredMap(maps[level], hierarchy[level], side)));
    }
    const std::string text = json.dump(-1, ' ', false, Json::error_handler_t::replace) + '\n';
    replaceFile(folder / "tree.json", Bytes(text.begin(), text.end()));
  }
  if (options.json) return printJson(json);
  Table table{{"Whole and parts", "Pixels"}};
  listBranches(json["tree"], "", table);
  printTable(table);
}

}  // namespace

void addLocksParse(CLI::App& app) {
  const auto options = std::make_shared<ParseOptions>();
  CLI::App& command =
      *app.add_subcommand("parse", "Give a picture a map for each level, and a tree");
  command.footer("Example: atlas locks parse face.atlas photo.jpg --out parsed");
  options->addOptionsTo(command);
  command.add_option("IMAGE", options->picture, "A PNG, JPEG or WebP picture")->required();
  command.add_option("-o,--out", options->out, "A folder for level-1.png, … and tree.json");
  command.callback([options] { parsePicture(*options); });
}

}  // namespace atlas::cli
