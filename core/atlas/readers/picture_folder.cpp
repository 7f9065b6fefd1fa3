#include "atlas/readers/picture_folder.hpp"

#include <algorithm>

#include "atlas/files/files.hpp"
#include "atlas/networks/embedder.hpp"
#include "atlas/pictures/digit.hpp"
#include "atlas/pictures/filters.hpp"
#include "atlas/readers/decode.hpp"
#include "atlas/readers/file_source.hpp"

namespace atlas {
namespace {

namespace fs = std::filesystem;

Picture readPicture(const fs::path& file) {
  return about(
      file, [&] { return decodePicture(readBytes(file, fileSize(file, kMostPictureMegabytes))); });
}

/// More than a JPEG's or a scanner's tint, in one pixel of a hundred.
bool hasColour(const Picture& picture) {
  size_t coloured = 0;
  for (size_t at = 0; at < picture.rgba.size(); at += 4) {
    const auto [low, high] = std::ranges::minmax(std::span(picture.rgba).subspan(at, 3));
    coloured += high - low > 24 && picture.rgba[at + 3] > 0 ? 1 : 0;
  }
  return 100 * coloured > picture.width * picture.height;
}

bool someHaveColour(std::span<const Datum> pictures) {
  for (size_t i = 0; i < pictures.size(); i += 1 + pictures.size() / 32) {
    try {
      if (hasColour(readPicture(pictures[i].file))) return true;
    } catch (const Error&) {  // NOLINT(bugprone-empty-catch): its own turn will report it.
    }
  }
  return false;
}

/// Null if the pictures are to be rows of pixels.
const Embedder* embedderFor(const Listing& listing, const ReadOptions& options) {
  const bool free =
      options.items == "auto" && !options.digit && options.side + options.channels == 0;
  const bool wanted =
      options.items == "images" ||
      (free && (Embedder::inputOf(options.embedder) == "images" || someHaveColour(listing.items)));
  return wanted ? &Embedder::open(options.embedder, "images") : nullptr;
}

size_t rowSizeFor(const Listing& listing, const ReadOptions& options) {
  if (options.digit) return kDigitSide * kDigitSide;
  if (options.inputSize != 0) return options.inputSize;
  const bool colour = options.channels != 0 ? options.channels == 3 : someHaveColour(listing.items);
  const size_t usualSide = colour ? 32 : 28;
  return Square{options.side != 0 ? options.side : usualSide, colour ? 3U : 1U}.size();
}

void leaveOutUnreadKinds(Listing& listing) {
  constexpr size_t kMostNamed = 10;
  std::vector<std::string> unread;  // Each as its path and its kind.
  std::erase_if(listing.items, [&](const Datum& each) {
    if (!each.flaw.empty()) unread.push_back(each.file + ": is " + each.flaw);
    return !each.flaw.empty();
  });
  if (listing.items.empty()) fail("holds no PNG, JPEG or WebP pictures. ", unread.front());
  const size_t named = std::min(unread.size(), kMostNamed);
  for (const std::string& file : std::span(unread).first(named))
    listing.notes.push_back("left out " + file + ", not PNG, JPEG or WebP");
  if (const size_t more = unread.size() - named; more > 0)
    listing.notes.push_back("left out " + std::to_string(more) + " more of such kinds");
}

class PictureSource final : public FileSource {
 public:
  static std::unique_ptr<PictureSource> of(Listing listing, const ReadOptions& options) {
    const Embedder* embedder = embedderFor(listing, options);
    // An embedder gives those a row that says why they have no answer.
    if (embedder == nullptr || options.labelled) leaveOutUnreadKinds(listing);
    const size_t size =
        embedder != nullptr ? embedder->recipe().size : rowSizeFor(listing, options);
    return std::make_unique<PictureSource>(std::move(listing), options, embedder, size);
  }

  PictureSource(Listing listing, const ReadOptions& options, const Embedder* embedder, size_t size)
      : FileSource(std::move(listing), "PNG, JPEG or WebP", options),
        embedder_(embedder),
        digit_(options.digit),
        inputSize_(size) {}

  /// Of its only picture, which has been read already since it may have come through a pipe.
  void takeBytes(std::span<const uint8_t> file) {
    fillIn(onlyExample(), [file] { return decodePicture(file); });
  }

  Kind kind() const override { return embedder_ != nullptr ? Kind::embedded : Kind::pictures; }
  size_t inputSize() const override { return inputSize_; }
  const Embedder* embedder() const override { return embedder_; }

 private:
  void read(Datum& example) const override {
    fillIn(example, [&] { return readPicture(example.file); });
  }

  void fillIn(Datum& example, const std::function<Picture()>& decode) const {
    Picture picture;
    try {
      picture = decode();
      if (embedder_ == nullptr) {
        example.input =
            digit_ ? digitFromImage(picture.view()) : rowFromImage(picture.view(), inputSize_);
        return;
      }
    } catch (const BlankPicture& blank) {
      example.flaw = blank.what();
      return;
    } catch (const Error& error) {
      if (embedder_ == nullptr) throw;
      example.flaw = causeOf(error, example);
      return;
    }
    example.input = valuesOf(embedder_->embed(picture.view()));
  }

  const Embedder* embedder_;
  bool digit_;
  size_t inputSize_;
};

/// The flaw is its kind, if that is one of those that are not read.
std::optional<std::string> pictureFlaw(const fs::path& file, std::string_view start) {
  if (const std::string_view kind = isPicture(start) ? "" : unreadKind(start); !kind.empty())
    return std::string(kind);
  return namedAsPicture(file) || isPicture(start) ? std::optional("") : std::nullopt;
}

}  // namespace

std::unique_ptr<DataSource> openPictureFolder(const fs::path& folder, const ReadOptions& options) {
  Listing listing = listFolder(folder, options.labelled, pictureFlaw);
  if (listing.items.empty()) {
    fail(options.labelled
             ? "holds no folder of PNG, JPEG or WebP pictures: expected one for each class"
             : "holds no PNG, JPEG or WebP pictures");
  }
  return PictureSource::of(std::move(listing), options);
}

std::unique_ptr<DataSource> openPicture(const fs::path& name, Input input,
                                        const ReadOptions& options) {
  if (input.mostLeft()) fileSize(name, kMostPictureMegabytes);
  std::vector<uint8_t> file;
  for (std::string_view piece; !(piece = input.take(1U << 16U)).empty();) {
    file.insert(file.end(), piece.begin(), piece.end());
    if (file.size() > kMostPictureMegabytes * 1'000'000) {
      fail("is larger than the limit of ", kMostPictureMegabytes, " MB");
    }
  }
  auto source = PictureSource::of({{{{}, {}, name.string()}}, {}, {}}, options);
  source->takeBytes(file);
  return source;
}

}  // namespace atlas
