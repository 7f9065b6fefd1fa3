#include "atlas/readers/sound_folder.hpp"

#include "atlas/embedders/sound/clip.hpp"
#include "atlas/embedders/sound/header.hpp"
#include "atlas/input/embedded_rows.hpp"
#include "atlas/networks/embedder.hpp"
#include "atlas/pictures/filters.hpp"
#include "atlas/readers/decode.hpp"
#include "atlas/readers/file_source.hpp"
#include "atlas/readers/sound_file.hpp"

namespace atlas {
namespace {

namespace fs = std::filesystem;

constexpr const char* kSoundFormats = "WAV, FLAC, Ogg or MP3";

const Embedder& soundEmbedder(const ReadOptions& options) {
  if (options.items != "audio" && options.items != "auto")
    fail("holds sound, which needs a neuron whose input is audio");
  loadSoundLibrary();
  return Embedder::open(options.embedder, "audio");
}

class SoundSource final : public FileSource {
 public:
  SoundSource(Listing listing, const ReadOptions& options)
      : FileSource(std::move(listing), kSoundFormats, options), embedder_(soundEmbedder(options)) {}

  SoundSource(const fs::path& name, Input input, const ReadOptions& options)
      : SoundSource({{{{}, {}, name.string()}}, {}, {}}, options) {
    fillIn(onlyExample(), [&] { return std::move(input); });
  }

  Kind kind() const override { return Kind::embedded; }
  size_t inputSize() const override { return embedder_.recipe().size; }
  const Embedder* embedder() const override { return &embedder_; }

 private:
  void read(Datum& example) const override {
    fillIn(example, [&] { return Input(example.file); });
  }

  void fillIn(Datum& example, const std::function<Input()>& open) const {
    std::optional<Embedding> prepared;
    try {
      SoundFile sound(example.file, open());
      prepared = prepareClip(sound.format(), [&] { return sound.read(); });
    } catch (const Error& error) {
      example.flaw = causeOf(error, example);
      return;
    }
    example.input = valuesOf(embedder_.rowsOf(std::move(*prepared)));
    if (isSilentRow(example.input)) example.flaw = "silent";
  }

  const Embedder& embedder_;
};

}  // namespace

bool holdsSounds(const fs::path& folder, const ReadOptions& options) {
  if (!options.items.empty() && options.items != "auto") return options.items == "audio";
  const auto lead = [](const fs::path& file) {
    return namedAsSound(file) ? 1 : namedAsPicture(file) ? -1 : 0;
  };
  // A few hundred are enough to tell.
  constexpr int kClearLead = 200;
  int sounds = 0;
  std::error_code error;
  for (fs::recursive_directory_iterator each(
           folder, fs::directory_options::follow_directory_symlink, error);
       !error && each != end(each) && std::abs(sounds) < kClearLead; each.increment(error)) {
    // Deeper down, a link may lead in a circle.
    if (each.depth() > 0 && each->is_symlink(error)) each.disable_recursion_pending();
    sounds += lead(each->path());
  }
  return sounds > 0 || Embedder::inputOf(options.embedder) == "audio";
}

std::unique_ptr<DataSource> openSoundFolder(const fs::path& folder, const ReadOptions& options) {
  Listing listing =
      listFolder(folder, options.labelled, [](const fs::path& file, std::string_view start) {
        return namedAsSound(file) || isSound(start) ? std::optional<std::string>("") : std::nullopt;
      });
  if (listing.items.empty() && options.labelled)
    fail("holds no folder of ", kSoundFormats, " sounds: expected one for each class");
  if (listing.items.empty()) fail("holds no ", kSoundFormats, " sounds");
  return std::make_unique<SoundSource>(std::move(listing), options);
}

std::unique_ptr<DataSource> openSound(const fs::path& name, Input input,
                                      const ReadOptions& options) {
  if (options.labelled) fail("is one sound, expected a folder with one folder for each class");
  return std::make_unique<SoundSource>(name, std::move(input), options);
}

}  // namespace atlas
