#include "atlas/embedders/tokenizer.hpp"

#include "atlas/embedders/json.hpp"
#include "atlas/embedders/unigram.hpp"
#include "atlas/embedders/word_piece.hpp"

namespace atlas {
namespace {

void readEndMarks(const nlohmann::json& processor, Tokenizer& tokenizer) {
  if (processor.is_null()) return;
  if (processor.contains("cls")) {
    tokenizer.opening = {processor.at("cls").at(1)};
    tokenizer.closing = {processor.at("sep").at(1)};
    return;
  }
  std::vector<int64_t>* marks = &tokenizer.opening;
  for (const nlohmann::json& part : processor.at("single")) {
    if (part.contains("Sequence")) {
      marks = &tokenizer.closing;
      continue;
    }
    const std::string name = part.at("SpecialToken").at("id");
    for (const int64_t id : processor.at("special_tokens").at(name).at("ids")) marks->push_back(id);
  }
}

}  // namespace

std::unique_ptr<const Tokenizer> Tokenizer::read(std::string_view json) {
  std::unique_ptr<Tokenizer> tokenizer;
  readJson("tokenizer.json", json, [&](const nlohmann::json& file) {
    const nlohmann::json& model = file.at("model");
    // Old files do not name their type.
    if (model.contains("max_input_chars_per_word")) {
      tokenizer = std::make_unique<WordPiece>(file);
    } else if (model.at("vocab").is_array()) {
      tokenizer = std::make_unique<Unigram>(file);
    } else {
      fail("tokenizer.json is of the type ", model.value("type", "BPE"),
           ", but only WordPiece and Unigram can be read");
    }
    readEndMarks(file.at("post_processor"), *tokenizer);
  });
  return tokenizer;
}

}  // namespace atlas
