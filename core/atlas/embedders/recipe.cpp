#include "atlas/embedders/recipe.hpp"

#include <algorithm>

#include "atlas/embedders/json.hpp"
#include "atlas/names.hpp"

namespace atlas {
namespace {

using namespace std::string_view_literals;

constexpr size_t kMarkLength = 12;

struct BuiltInFile {
  std::string_view name;
  std::string_view contents;
};

// CMake writes this list from the folder graphs/.
constexpr BuiltInFile kBuiltInFiles[]{
#include "graphs.inc"
};

std::string_view builtInFile(const std::string& name) {
  return std::ranges::find(kBuiltInFiles, name, &BuiltInFile::name)->contents;
}

Recipe recipeIn(const nlohmann::json& entry) {
  Recipe recipe{entry.at("name"), entry.at("input"), entry.at("size")};
  const std::string revision = entry.at("revision");
  recipe.folder = recipe.name + "-" + revision.substr(0, 7);
  const std::string place = entry.at("repository").get<std::string>() + "/resolve/" + revision;
  for (const auto& [name, file] : entry.at("files").items()) {
    recipe.files.push_back({name, place + "/" + file.at("path").get<std::string>(),
                            file.at("bytes"), file.at("sha256"),
                            file.value("floatsAt", uint64_t{0})});
  }
  recipe.graph = builtInFile(recipe.name + ".onnx");
  recipe.tokens = entry.value("tokens", recipe.tokens);
  recipe.onlyEnglish = entry.value("onlyEnglish", false);
  recipe.side = entry.value("side", recipe.side);
  if (entry.contains("patchGraph")) recipe.patchGraph = builtInFile(entry.at("patchGraph"));
  return recipe;
}

void readPreprocessor(const nlohmann::json& config, Recipe& recipe) {
  const bool cropped = config.value("do_center_crop", false) && config.contains("crop_size");
  const nlohmann::json size = config.value(cropped ? "crop_size" : "size", nlohmann::json(224));
  recipe.side = size.is_object() ? size.value("height", size.value("shortest_edge", 224U))
                                 : size.get<size_t>();
  recipe.mean = config.value("image_mean", recipe.mean);
  recipe.deviation = config.value("image_std", recipe.deviation);
  if (!config.value("do_normalize", true)) {
    recipe.mean.fill(0);
    recipe.deviation.fill(1);
  }
  if (recipe.side < 1 || recipe.side > 2048) fail("a picture's side must be from 1 to 2048");
}

}  // namespace

std::string HubFile::range() const {
  return floatsAt != 0 ? messageOf(floatsAt, '-', floatsAt + bytesOnHub() - 1) : "";
}

std::span<const Recipe> builtInRecipes() {
  static const std::vector<Recipe> kRecipes = [] {
    std::vector<Recipe> recipes;
    for (const auto& entry : nlohmann::json::parse(builtInFile("catalogue.json")))
      recipes.push_back(recipeIn(entry));
    return recipes;
  }();
  return kRecipes;
}

const Recipe* builtInRecipe(std::string_view name) {
  const auto found = std::ranges::find(builtInRecipes(), name, &Recipe::name);
  return found == builtInRecipes().end() ? nullptr : &*found;
}

const Recipe& defaultRecipe(std::string_view input) {
  const auto found = std::ranges::find(builtInRecipes(), input, &Recipe::input);
  if (found == builtInRecipes().end()) fail("there is no embedder for the input ", input);
  return *found;
}

OwnEmbedder::OwnEmbedder(std::string_view name) : folder(name) {
  const size_t at = name.rfind('@');
  if (at == std::string_view::npos || at + 1 + kMarkLength != name.size()) return;
  if (name.find_first_not_of("0123456789abcdef", at + 1) != std::string_view::npos) return;
  folder = name.substr(0, at);
  mark = name.substr(at + 1);
}

Recipe OwnEmbedder::recipe(std::string_view networkSha256,
                           const std::map<std::string, std::string>& files) const {
  if (!networkSha256.starts_with(mark))
    fail("the network in ", folder, " is not the one that the neuron was taught with");
  const bool text = files.contains(std::string(kTokenizerFile));
  if (!text && !files.contains("preprocessor_config.json"))
    fail(folder, " needs a tokenizer.json for text, or a preprocessor_config.json for images");
  Recipe recipe{folder + "@" + std::string(networkSha256.substr(0, kMarkLength)),
                text ? "text" : "images"};
  const auto read = [&](const std::string& name, const ReadJson& use) {
    if (files.contains(name)) readJson(name, files.at(name), use);
  };
  read("preprocessor_config.json", [&](const auto& config) { readPreprocessor(config, recipe); });
  read("sentence_bert_config.json", [&](const nlohmann::json& config) {
    recipe.tokens = std::clamp<size_t>(config.value("max_seq_length", recipe.tokens), 8, 512);
  });
  read("1_Pooling/config.json", [&](const nlohmann::json& config) {
    recipe.firstToken = config.value("pooling_mode_cls_token", false);
  });
  return recipe;
}

}  // namespace atlas
