#include "locks.hpp"

#include "../commands.hpp"
#include "atlas/files/files.hpp"
#include "atlas/networks/model_cache.hpp"
#include "atlas/readers/decode.hpp"

namespace atlas::cli {

void addLocks(CLI::App& app) {
  CLI::App& group = *app.add_subcommand("locks", "Parse pictures into parts and wholes");
  group.require_subcommand(1);
  group.footer(
      "Examples:\n"
      "atlas locks faces --out faces\n"
      "atlas locks train faces/000.png faces/000_seg.png --embedder dinov2 --out face.atlas\n"
      "atlas locks parse face.atlas faces/001.png --out parsed");
  addLocksToy(group);
  addLocksTrain(group);
  addLocksEval(group);
  addLocksParse(group);
  addLocksFaces(group);
}

void addCropOption(CLI::App& command, std::optional<Box>& crop) {
  const auto take = [&crop](const std::array<size_t, 4>& box) {
    crop = Box{box[0], box[1], box[0] + box[2], box[1] + box[3]};
  };
  command
      .add_option_function<std::array<size_t, 4>>("--crop", take,
                                                  "The part of a picture to look at")
      ->delimiter(',')
      ->type_name("X,Y,W,H")
      ->check(CLI::Range(uint64_t{0}, kMostPixels).description(""));
}

void Viewing::addOptionsTo(CLI::App& command) {
  command.add_option("MODEL", model, "A file from atlas locks train")->required();
  addCropOption(command, crop);
  command.add_option("--rotate", ordeal.degrees, "Turn the picture anticlockwise by these degrees");
  command.add_option("--noise", ordeal.noise, "Add Gaussian noise of this deviation")
      ->check(CLI::Range(0.0, 1.0));
  command
      .add_option("--cover", ordeal.cover,
                  "Cover the middle with a square of this share of the side")
      ->check(CLI::Range(0.0, 1.0));
  command.add_option("--rounds", rounds, "Rounds of agreement, in place of the model's own")
      ->check(CLI::Range(size_t{0}, locks::kMostRounds));
  command.add_flag("--json", json, "Print JSON");
}

PatchNetwork::PatchNetwork(const locks::Settings& settings) {
  const Recipe* recipe = builtInRecipe(settings.embedder);
  if (recipe == nullptr) return;
  loadOnnxRuntime();
  network_ = std::make_unique<OnnxNetwork>(recipe->patchGraph, cachedFolder(*recipe));
}

void PatchNetwork::run(locks::NetworkInput input, const OnnxNetwork::TakeOutput& take) const {
  const auto side = static_cast<int64_t>(input.side);
  network_->run(
      {{static_cast<int64_t>(input.pictures), 3, side, side}, {}, std::move(input.values)}, take);
}

locks::Machine loadMachine(const std::filesystem::path& file) {
  const uint64_t size = fileSize(file, UINT32_MAX);
  return about(file, [&] {
    // No locks model is this large, and the start of any other file says what it is.
    constexpr uint64_t kLargest = 8'000'000;
    const Bytes bytes = readBytes(file, std::min(size, kLargest));
    checkHeader(bytes, size);
    return locks::Machine::load(bytes);
  });
}

locks::Scene readScene(const std::filesystem::path& picture, const std::optional<Box>& crop,
                       size_t side) {
  const Bytes bytes = readBytes(picture, fileSize(picture, kMostPictureMegabytes));
  return about(picture, [&] { return locks::Scene(decodePicture(bytes).view(), crop, side); });
}

void readLabels(locks::Scene& scene, const std::filesystem::path& segmentation,
                const locks::Hierarchy& hierarchy) {
  const Bytes bytes = readBytes(segmentation, fileSize(segmentation, kMostPictureMegabytes));
  about(segmentation, [&] { scene.label(decodeSegmentation(bytes), hierarchy); });
}

void makeFolder(const std::filesystem::path& folder) {
  std::error_code error;
  std::filesystem::create_directories(folder, error);
  if (error) throw FileError(folder, error.value());
}

}  // namespace atlas::cli
