// Sentences and pictures prepared for a network, which src/embedder.ts runs.
#include "atlas/embedders/halves.hpp"
#include "atlas/embedders/images.hpp"
#include "atlas/embedders/language.hpp"
#include "atlas/embedders/texts.hpp"
#include "atlas/input/embedded_rows.hpp"
#include "atlas/pictures/filters.hpp"
#include "atlas/text/label_words.hpp"
#include "convert.hpp"

namespace atlas::wasm {
namespace {

/// An embedder without its network.
struct Preparation {
  Recipe recipe;
  std::shared_ptr<const Tokenizer> tokenizer{};
};

val describeRecipe(const Recipe& recipe) {
  std::vector<val> files;
  for (const HubFile& file : recipe.files) {
    val& each = files.emplace_back(val::object());
    each.set("name", file.name);
    each.set("path", file.path);
    each.set("bytes", static_cast<double>(file.bytes));
    each.set("sha256", file.sha256);
    each.set("floatsAt", static_cast<double>(file.floatsAt));
  }
  val described = val::object();
  described.set("name", recipe.name);
  described.set("input", recipe.input);
  described.set("size", recipe.size);
  described.set("folder", recipe.folder);
  described.set("files", val::array(files));
  return described;
}

val catalogue() {
  std::vector<val> all;
  for (const Recipe& recipe : builtInRecipes()) all.push_back(describeRecipe(recipe));
  return val::array(all);
}

/// Of a user's own embedder: its folder, and the files to look for there.
val ownFolder(const std::string& name) {
  val described = val::object();
  described.set("folder", OwnEmbedder(name).folder);
  const auto list = [](const auto& names) {
    return val::array(std::vector<std::string>(names.begin(), names.end()));
  };
  described.set("networks", list(kNetworkFiles));
  described.set("settings", list(kSettingFiles));
  return described;
}

/// `files` has the bytes of each by its name. The hash is only needed of a user's own network.
Preparation prepare(const std::string& name, const std::string& sha256, const val& files) {
  std::map<std::string, std::string> contents;
  for (const std::string_view file : kSettingFiles) {
    const val bytes = files[std::string(file)];
    if (!bytes.isUndefined()) contents.emplace(file, bytes.as<std::string>());
  }
  const Recipe* builtIn = builtInRecipe(name);
  Preparation made{builtIn != nullptr ? *builtIn : OwnEmbedder(name).recipe(sha256, contents)};
  if (made.recipe.input == "text")
    made.tokenizer = Tokenizer::read(contents[std::string(kTokenizerFile)]);
  return made;
}

val recipeOf(const Preparation& own) { return describeRecipe(own.recipe); }

val bytesOfGraph(std::string_view graph) {
  return typedArray<uint8_t>({reinterpret_cast<const uint8_t*>(graph.data()), graph.size()});
}

val graphOf(const Preparation& own) { return bytesOfGraph(own.recipe.graph); }

val patchGraphOf(const std::string& name) { return bytesOfGraph(builtInRecipe(name)->patchGraph); }

val embedderFor(const Preparation& english, const val& given) {
  return val(recipeForTexts(*english.tokenizer, texts(given)).name);
}

Embedding ofTexts(const Preparation& own, const val& given) {
  return prepareTexts(own.recipe, *own.tokenizer, texts(given));
}

Embedding ofPicture(const Preparation& own, const val& rgba, size_t width, size_t height) {
  checkPictureSize(width, height);
  const auto pixels = emscripten::convertJSArrayToNumberVector<uint8_t>(rgba);
  return prepareImage(own.recipe, {pixels, width, height});
}

size_t passCount(const Embedding& embedding) { return embedding.passes().size(); }

/// What the network's input of that name gets.
val tensorFor(const Embedding& embedding, size_t index, const std::string& input) {
  const NetworkPass& pass = embedding.passes()[index];
  val tensor = val::object();
  tensor.set("dims", val::array(std::vector<double>(pass.shape.begin(), pass.shape.end())));
  tensor.set("type", val(pass.tokens.empty() ? "float32" : "int64"));
  tensor.set("data", pass.tokens.empty() ? typedArray<float>(pass.values)
                                         : typedArray<int64_t>(pass.tokensFor(input)));
  return tensor;
}

void takeOutput(Embedding& embedding, size_t pass, const val& dims, const val& data) {
  const auto shape = emscripten::convertJSArrayToNumberVector<int32_t>(dims);
  embedding.take(pass, std::vector<int64_t>(shape.begin(), shape.end()), Images(data, 1).numbers());
}

val finish(const Embedding& embedding, size_t size) {
  const Matrix rows = embedding.rows(size);
  val result = val::object();
  result.set("rows", typedArray<float>(valuesOf(rows)));
  result.set("foreign", val::array(rowsWhere(rows.rows(),
                                             [&](size_t row) { return isForeignRow(rows[row]); })));
  result.set("silent", rows.rows() == 1 && isSilentRow(rows[0]));
  return result;
}

val halves(const std::string& floats) {
  return typedArray<uint8_t>(
      halvesOf({reinterpret_cast<const uint8_t*>(floats.data()), floats.size()}));
}

std::string labelWords(const std::string& label) { return wordsOfLabel(label); }

}  // namespace

EMSCRIPTEN_BINDINGS(embedders) {
  emscripten::class_<Preparation>("Preparation")
      .function("recipe", &recipeOf)
      .function("graph", &graphOf)
      .function("embedderFor", guarded<embedderFor>)
      .function("ofTexts", guarded<ofTexts>)
      .function("ofPicture", guarded<ofPicture>);
  emscripten::class_<Embedding>("Embedding")
      .function("passes", &passCount)
      .function("tensorFor", guarded<tensorFor>)
      .function("take", guarded<takeOutput>)
      .function("finish", guarded<finish>);
  emscripten::function("catalogue", &catalogue);
  emscripten::function("patchGraph", &patchGraphOf);
  emscripten::function("halves", guarded<halves>);
  emscripten::function("ownFolder", &ownFolder);
  emscripten::function("prepare", guarded<prepare>);
  emscripten::function("wordsOfLabel", &labelWords);
  emscripten::function("foreignNote", &foreignNote);
}

}  // namespace atlas::wasm
