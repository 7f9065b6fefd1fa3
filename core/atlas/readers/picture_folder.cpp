#include "atlas/readers/picture_folder.hpp"

#include <algorithm>

#include "atlas/files/files.hpp"
#include "atlas/math/random.hpp"
#include "atlas/math/threads.hpp"
#include "atlas/networks/embedder.hpp"
#include "atlas/pictures/digit.hpp"
#include "atlas/pictures/filters.hpp"
#include "atlas/readers/class_folders.hpp"
#include "atlas/readers/decode.hpp"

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
      if (hasColour(readPicture(pictures[i].picture))) return true;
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

class PictureSource : public DataSource {
 public:
  PictureSource(Listing listing, const ReadOptions& options)
      : listing_(std::move(listing)),
        embedder_(embedderFor(listing_, options)),
        digit_(options.digit) {
    // An embedder gives those a row that says why they have no answer.
    if (embedder_ == nullptr || options.labelled) leaveOutUnreadKinds();
    inputSize_ = sizeFor(options);
    if (options.seed) Random(*options.seed, 1).shuffle(std::span(listing_.items));
  }

  /// One that has been read already, since it may have come through a pipe.
  PictureSource(const fs::path& name, std::span<const uint8_t> file, const ReadOptions& options)
      : PictureSource({{{{}, {}, name.string()}}, {}, {}}, options) {
    fillIn(listing_.items.front(), [file] { return decodePicture(file); });
    decoded_ = 1;
  }

  Kind kind() const override { return embedder_ != nullptr ? Kind::embedded : Kind::pictures; }
  size_t inputSize() const override { return inputSize_; }
  const Embedder* embedder() const override { return embedder_; }

  double share() const override {
    return static_cast<double>(done_) / static_cast<double>(listing_.items.size());
  }

  std::vector<std::string> notes() const override {
    constexpr size_t kMostNamed = 10;
    std::vector<std::string> notes = listing_.notes;
    const size_t named = std::min(unread_.size(), kMostNamed);
    for (const std::string& file : std::span(unread_).first(named)) {
      notes.push_back("left out " + file + ", not PNG, JPEG or WebP");
    }
    if (const size_t more = unread_.size() - named; more > 0) {
      notes.push_back("left out " + std::to_string(more) + " more of such kinds");
    }
    if (listing_.others.empty()) return notes;
    const size_t more = listing_.others.size() - 1;
    notes.push_back("left out " + listing_.others.front().string() +
                    (more > 0 ? " and " + std::to_string(more) + " more" : "") +
                    ": not PNG, JPEG or WebP, or in no class's folder");
    return notes;
  }

  std::optional<Datum> next() override {
    if (done_ == listing_.items.size()) return std::nullopt;
    if (done_ == decoded_) decodeSome();
    return std::move(listing_.items[done_++]);
  }

 private:
  size_t sizeFor(const ReadOptions& options) const {
    if (embedder_ != nullptr) return embedder_->recipe().size;
    if (digit_) return kDigitSide * kDigitSide;
    if (options.inputSize != 0) return options.inputSize;
    const bool colour =
        options.channels != 0 ? options.channels == 3 : someHaveColour(listing_.items);
    const size_t usualSide = colour ? 32 : 28;
    return Square{options.side != 0 ? options.side : usualSide, colour ? 3U : 1U}.size();
  }

  void leaveOutUnreadKinds() {
    std::erase_if(listing_.items, [this](const Datum& each) {
      if (!each.flaw.empty()) unread_.push_back(each.picture + ": is " + each.flaw);
      return !each.flaw.empty();
    });
    if (listing_.items.empty()) fail("holds no PNG, JPEG or WebP pictures. ", unread_.front());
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
      const std::string_view cause = error.what();
      const bool named = cause.starts_with(example.picture + ": ");
      example.flaw = cause.substr(named ? example.picture.size() + 2 : 0);
      return;
    }
    example.input = valuesOf(embedder_->embed(picture.view()));
  }

  void decodeSome() {
    const size_t count = std::min(8 * threads(), listing_.items.size() - decoded_);
    parallelFor(count, [&](size_t i) {
      Datum& example = listing_.items[decoded_ + i];
      fillIn(example, [&] { return readPicture(example.picture); });
    });
    decoded_ += count;
  }

  Listing listing_;
  const Embedder* embedder_;
  bool digit_;
  size_t inputSize_ = 0;
  std::vector<std::string> unread_;  ///< Each as its path and its kind.
  size_t decoded_ = 0;
  size_t done_ = 0;
};

/// The flaw is its kind, if that is one of those that are not read.
std::optional<std::string> pictureFlaw(const fs::path& file, std::string_view start) {
  if (const std::string_view kind = isPicture(start) ? "" : unreadKind(start); !kind.empty())
    return std::string(kind);
  return namedAsPicture(file) || isPicture(start) ? std::optional("") : std::nullopt;
}

}  // namespace

std::unique_ptr<DataSource> openFolder(const fs::path& folder, const ReadOptions& options) {
  if (!options.labels.empty())
    fail("is a folder, whose labels are its folders' names: no --labels");
  Listing listing = listFolder(folder, options.labelled, pictureFlaw);
  if (listing.items.empty()) {
    fail(options.labelled
             ? "holds no folder of PNG, JPEG or WebP pictures: expected one for each class"
             : "holds no PNG, JPEG or WebP pictures");
  }
  return std::make_unique<PictureSource>(std::move(listing), options);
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
  return std::make_unique<PictureSource>(name, file, options);
}

}  // namespace atlas
