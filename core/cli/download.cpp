#include <iostream>

#include "atlas/names.hpp"
#include "atlas/networks/model_cache.hpp"
#include "commands.hpp"
#include "progress.hpp"
#include "run.hpp"

namespace atlas::cli {

void downloadWithBar(const std::string& address, const HubFile& file, const ByteSink& sink) {
  Progress progress(messageOf("downloading ", (file.bytesOnHub() + 999'999) / 1'000'000, " MB"),
                    file.bytesOnHub());
  downloadWithCurl(address, file, [&](std::span<const uint8_t> piece) {
    sink(piece);
    progress.advance(piece.size());
  });
}

void addDownload(CLI::App& app) {
  const auto names = std::make_shared<std::vector<std::string>>();
  CLI::App& command =
      *app.add_subcommand("download", "Fetch embedders ahead of time, and print their folders");
  command.footer("Example: atlas download english resnet18");
  command.add_option("EMBEDDER", *names, "Their names")
      ->required()
      ->check(CLI::IsMember(wordsOf(namesOf(builtInRecipes(), "|"))));
  command.callback([names] {
    for (const std::string& name : *names)
      std::cout << cachedFolder(*builtInRecipe(name)).string() << '\n';
  });
}

}  // namespace atlas::cli
