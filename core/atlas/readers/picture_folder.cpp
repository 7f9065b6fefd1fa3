#include "atlas/readers/picture_folder.hpp"

#include <algorithm>

#include "atlas/files/files.hpp"
#include "atlas/math/random.hpp"
#include "atlas/math/threads.hpp"
#include "atlas/pictures/digit.hpp"
#include "atlas/readers/cells.hpp"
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

/// What operating systems leave in folders.
bool isLitter(const fs::path& path) {
  const std::string name = lowerCase(path.filename().string());
  return name.starts_with('.') || name == "__macosx" || name == "thumbs.db" ||
         name == "desktop.ini" || name == "@eadir";
}

std::vector<fs::path> entriesOf(const fs::path& folder) {
  std::error_code error;
  std::vector<fs::path> entries(fs::directory_iterator(folder, error), {});
  if (error) throw FileError(folder, error.value());
  std::erase_if(entries, isLitter);
  std::ranges::sort(entries);
  return entries;
}

struct Listing {
  std::vector<Datum> pictures;  ///< Not yet decoded.
  std::vector<fs::path> others;
  /// Pictures of a kind that is not read, each as its path and that kind.
  std::vector<std::string> unread;

  void add(const fs::path& path, const std::string& label) {
    if (fs::is_directory(path)) {
      // A link may lead in a circle.
      for (const fs::path& entry : entriesOf(path)) {
        fs::is_symlink(entry) && fs::is_directory(entry) ? others.push_back(entry)
                                                         : add(entry, label);
      }
      return;
    }
    const std::string start = fs::is_regular_file(path) ? startOf(path) : "";
    if (const std::string_view kind = isPicture(start) ? "" : unreadKind(start); !kind.empty()) {
      unread.push_back(path.string() + ": is " + std::string(kind));
    } else if (namedAsPicture(path) || isPicture(start)) {
      pictures.push_back({{}, label, path.string()});
    } else {
      others.push_back(path);
    }
  }

  void addClass(const fs::path& folder) {
    const std::string label = folder.filename().string();
    if (!faultOfLabel(label).empty()) throw FileError(folder, "its name is not UTF-8 text");
    const auto before = static_cast<ptrdiff_t>(pictures.size());
    add(folder, label);
    const auto inside = [&](const Datum& each) {
      return fs::path(each.picture).parent_path() == folder;
    };
    // Such as train/ and test/, which would pass for two classes.
    if (std::none_of(pictures.begin() + before, pictures.end(), inside) &&
        std::ssize(pictures) > before &&
        std::ranges::count_if(entriesOf(folder), [](auto& e) { return fs::is_directory(e); }) > 1) {
      throw FileError(folder,
                      "holds folders, not pictures: if they are the classes, give this one");
    }
  }

  static std::string startOf(const fs::path& file) {
    const std::vector<uint8_t> start = readBytes(file, kSignatureBytes);
    return {start.begin(), start.end()};
  }
};

class PictureSource : public DataSource {
 public:
  PictureSource(Listing listing, const ReadOptions& options)
      : listing_(std::move(listing)), digit_(options.digit), inputSize_(sizeFor(options)) {
    if (options.seed) Random(*options.seed, 1).shuffle(std::span(listing_.pictures));
  }

  /// One that has been decoded already, since it may have come through a pipe.
  PictureSource(const fs::path& name, const Picture& picture, const ReadOptions& options)
      : PictureSource({{{{}, {}, name.string()}}, {}, {}}, options) {
    listing_.pictures.front().input = rowOf(picture);
    decoded_ = 1;
  }

  Kind kind() const override { return Kind::pictures; }
  size_t inputSize() const override { return inputSize_; }

  double share() const override {
    return static_cast<double>(done_) / static_cast<double>(listing_.pictures.size());
  }

  std::vector<std::string> notes() const override {
    constexpr size_t kMostNamed = 10;
    std::vector<std::string> notes;
    const size_t named = std::min(listing_.unread.size(), kMostNamed);
    for (const std::string& file : std::span(listing_.unread).first(named)) {
      notes.push_back("left out " + file + ", not PNG, JPEG or WebP");
    }
    if (const size_t more = listing_.unread.size() - named; more > 0) {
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
    if (done_ == listing_.pictures.size()) return std::nullopt;
    if (done_ == decoded_) decodeSome();
    return std::move(listing_.pictures[done_++]);
  }

 private:
  size_t sizeFor(const ReadOptions& options) const {
    if (digit_) return kDigitSide * kDigitSide;
    if (options.inputSize != 0) return options.inputSize;
    const bool colour = options.channels != 0 ? options.channels == 3 : someHaveColour();
    const size_t usualSide = colour ? 32 : 28;
    return Square{options.side != 0 ? options.side : usualSide, colour ? 3U : 1U}.size();
  }

  bool someHaveColour() const {
    const size_t count = listing_.pictures.size();
    for (size_t i = 0; i < count; i += 1 + count / 32) {
      if (hasColour(readPicture(listing_.pictures[i].picture))) return true;
    }
    return false;
  }

  std::vector<float> rowOf(const Picture& picture) const {
    try {
      return digit_ ? digitFromImage(picture.view()) : rowFromImage(picture.view(), inputSize_);
    } catch (const BlankPicture&) {
      return {};
    }
  }

  void decodeSome() {
    const size_t count = std::min(8 * threads(), listing_.pictures.size() - decoded_);
    parallelFor(count, [&](size_t i) {
      Datum& example = listing_.pictures[decoded_ + i];
      example.input = rowOf(readPicture(example.picture));
    });
    decoded_ += count;
  }

  Listing listing_;
  bool digit_;
  size_t inputSize_;
  size_t decoded_ = 0;
  size_t done_ = 0;
};

}  // namespace

std::unique_ptr<DataSource> openFolder(const fs::path& folder, const ReadOptions& options) {
  if (!options.labels.empty())
    fail("is a folder, whose labels are its folders' names: no --labels");
  Listing listing;
  for (const fs::path& entry : entriesOf(folder)) {
    if (!options.labelled) {
      listing.add(entry, "");
    } else if (fs::is_directory(entry)) {
      listing.addClass(entry);
    } else {
      listing.others.push_back(entry);
    }
  }
  if (listing.pictures.empty()) {
    if (!listing.unread.empty()) {
      fail("holds no PNG, JPEG or WebP pictures. ", listing.unread.front());
    }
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
  return std::make_unique<PictureSource>(name, decodePicture(file), options);
}

}  // namespace atlas
