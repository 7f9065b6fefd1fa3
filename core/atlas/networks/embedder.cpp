#include "atlas/networks/embedder.hpp"

#include <mutex>

#include "atlas/embedders/images.hpp"
#include "atlas/embedders/texts.hpp"
#include "atlas/files/files.hpp"
#include "atlas/math/threads.hpp"
#include "atlas/names.hpp"
#include "atlas/networks/model_cache.hpp"
#include "atlas/networks/sha256.hpp"
#include "atlas/text/label_words.hpp"

namespace atlas {
namespace {

namespace fs = std::filesystem;

std::string contentsOf(const fs::path& file) {
  constexpr uint64_t kMostMegabytes = 100;
  const Bytes bytes = readBytes(file, fileSize(file, kMostMegabytes));
  return {bytes.begin(), bytes.end()};
}

/// Empty if the folder has none.
fs::path networkIn(const fs::path& folder) {
  std::error_code ignored;
  for (const std::string_view name : kNetworkFiles) {
    if (is_regular_file(folder / name, ignored)) return folder / name;
  }
  return {};
}

/// On another machine, a neuron finds its embedder in the cache, under the folder's own name.
fs::path placeOf(const OwnEmbedder& own) {
  const fs::path moved = modelCache() / fs::path(own.folder).filename();
  return own.mark.empty() || !networkIn(own.folder).empty() ? fs::path(own.folder) : moved;
}

}  // namespace

Embedder::Embedder(const std::string& name) {
  loadOnnxRuntime();
  fs::path folder;
  if (const Recipe* builtIn = builtInRecipe(name)) {
    recipe_ = *builtIn;
    folder = cachedFolder(recipe_);
    network_ = std::make_unique<OnnxNetwork>(recipe_.graph, folder);
  } else {
    OwnEmbedder own(name);
    folder = placeOf(own);
    const fs::path network = networkIn(folder);
    if (network.empty() && !own.mark.empty())
      fail("the embedder ", own.folder, " is missing: put a copy of that folder at ",
           folder.string());
    if (network.empty()) {
      fail("the embedder must be one of ", namesOf(builtInRecipes()),
           " or a folder with a model.onnx, not \"", name, "\"");
    }
    if (own.mark.empty()) own.folder = fs::canonical(folder).string();
    std::map<std::string, std::string> files;
    for (const std::string_view file : kSettingFiles) {
      if (exists(folder / file)) files.emplace(file, contentsOf(folder / file));
    }
    recipe_ = own.recipe(Sha256::ofFile(network), files);
    network_ = about(network, [&] { return std::make_unique<OnnxNetwork>(network); });
  }
  if (recipe_.input == "text") tokenizer_ = Tokenizer::read(contentsOf(folder / kTokenizerFile));
  if (recipe_.size != 0) return;
  const std::array<uint8_t, 4> pixel{};
  recipe_.size =
      (tokenizer_ ? embed(std::vector<std::string>{"a"}) : embed(PictureView{pixel, 1, 1})).cols();
}

const Embedder& Embedder::open(const std::string& name, std::string_view input) {
  if (name.empty()) return open(defaultRecipe(input).name, input);
  const auto checkInput = [&](const Recipe& recipe) {
    if (recipe.input != input)
      fail("the embedder ", name, " is for ", recipe.input, ", not for ", input);
  };
  if (const Recipe* builtIn = builtInRecipe(name)) checkInput(*builtIn);
  static std::mutex opening;
  // Never destroyed: at exit, ONNX Runtime may have gone first.
  static auto& opened = *new std::map<std::string, std::shared_ptr<const Embedder>>();
  const std::scoped_lock lock(opening);
  auto found = opened.find(name);
  if (found == opened.end()) {
    // A bare folder is read anew each time, since its network may have changed.
    const auto embedder = std::make_shared<const Embedder>(name);
    found = opened.emplace(embedder->recipe_.name, embedder).first;
  }
  checkInput(found->second->recipe_);
  return *found->second;
}

const Embedder& Embedder::forTexts(std::span<const std::string> texts) {
  return open(recipeForTexts(*open("english", "text").tokenizer_, texts).name, "text");
}

std::string Embedder::inputOf(const std::string& name) {
  if (const Recipe* builtIn = builtInRecipe(name)) return builtIn->input;
  const fs::path folder = placeOf(OwnEmbedder(name));
  if (name.empty() || networkIn(folder).empty()) return "";
  return exists(folder / kTokenizerFile) ? "text" : "images";
}

Matrix Embedder::rowsOf(Embedding embedding) const {
  parallelFor(embedding.passes().size(), [&](size_t pass) {
    network_->run(embedding.passes()[pass], std::bind_front(&Embedding::take, &embedding, pass));
  });
  return embedding.rows(recipe_.size);
}

Matrix Embedder::embed(std::span<const std::string> texts) const {
  if (!tokenizer_) fail("the embedder ", recipe_.name, " is not for text");
  return rowsOf(prepareTexts(recipe_, *tokenizer_, texts));
}

Matrix Embedder::embed(const PictureView& picture) const {
  if (recipe_.input != "images") fail("the embedder ", recipe_.name, " is not for images");
  return rowsOf(prepareImage(recipe_, picture));
}

void teachNames(Neuron& neuron, std::span<const std::string> labels) {
  const std::vector<std::string> due = neuron.unnamed(labels);
  if (due.empty()) return;
  std::vector<std::string> names(due.size());
  std::ranges::transform(due, names.begin(), wordsOfLabel);
  neuron.learnNames(due, Embedder::of(neuron).embed(names));
}

std::vector<SoundEvent> eventsHeard(Listener& listener, const Neuron& neuron) {
  std::vector<SoundEvent> events;
  while (std::optional<Embedding> part = listener.propose()) {
    const Answer answer = neuron.predictTop(Embedder::of(neuron).rowsOf(std::move(*part)), 0)[0];
    if (auto event = listener.judge(neuron.labels()[answer.label], answer.probability,
                                    answer.familiarity, neuron.settings().familiarShare)) {
      events.push_back(std::move(*event));
    }
  }
  return events;
}

}  // namespace atlas
