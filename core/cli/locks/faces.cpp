#include "atlas/locks/faces.hpp"

#include "atlas/files/files.hpp"
#include "atlas/readers/decode.hpp"
#include "locks.hpp"

namespace atlas::cli {
namespace {

struct FacesOptions {
  std::string out;
  uint32_t first = 0;
  uint32_t count = 10;
};

void writeFaces(const FacesOptions& options) {
  const std::filesystem::path folder = options.out;
  makeFolder(folder);
  for (uint64_t seed = options.first; seed < uint64_t{options.first} + options.count; ++seed) {
    const locks::Face face = locks::generateFace(seed);
    Picture ids{{}, locks::kFaceSide, locks::kFaceSide};
    for (const uint16_t id : face.segmentation.ids) {
      ids.rgba.insert(ids.rgba.end(), 3, static_cast<uint8_t>(id));
      ids.rgba.push_back(255);
    }
    std::string name = std::to_string(seed);
    name.insert(0, 3 - std::min<size_t>(3, name.size()), '0');
    replaceFile(folder / (name + ".png"), encodePng({face.rgba, ids.width, ids.height}));
    replaceFile(folder / (name + "_seg.png"), encodePng(ids));
  }
}

}  // namespace

void addLocksFaces(CLI::App& app) {
  const auto options = std::make_shared<FacesOptions>();
  CLI::App& command = *app.add_subcommand("faces", "Draw faces with exact labels");
  command.footer("Example: atlas locks faces --first 1 --count 100 --out unseen");
  command.add_option("-o,--out", options->out, "A folder for NNN.png and NNN_seg.png")->required();
  command.add_option("--first", options->first, "The first seed. Face 0 is the plain one")
      ->capture_default_str();
  command.add_option("--count", options->count, "How many")
      ->check(CLI::Range(1, 100'000))
      ->capture_default_str();
  command.callback([options] { writeFaces(*options); });
}

}  // namespace atlas::cli
