#include "atlas/readers/sound_file.hpp"

#include <dlfcn.h>

#include <cstring>
#include <exception>
#include <functional>
#include <mutex>

#include "atlas/embedders/sound/header.hpp"
#include "atlas/names.hpp"
#include "atlas/networks/shared_library.hpp"
#include "atlas/readers/cells.hpp"
#include "atlas/readers/decode.hpp"

namespace atlas {
namespace {

/// The little of libsndfile's interface that is used here. It has been the same since 1.0.
struct Sndfile {
  struct Info {
    int64_t frames;
    int rate, channels, format, sections, seekable;
  };
  struct Callbacks {
    int64_t (*length)(void* self);
    int64_t (*seek)(int64_t offset, int whence, void* self);
    int64_t (*read)(void* bytes, int64_t count, void* self);
    void* write;
    int64_t (*tell)(void* self);
  };
  static constexpr int kRead = 0x10;

  void* (*open)(Callbacks*, int mode, Info*, void* self) = nullptr;
  int64_t (*read)(void* file, float* samples, int64_t frames) = nullptr;
  int (*close)(void* file) = nullptr;
};

Sndfile& sndfile() {
  static Sndfile functions;
  return functions;
}

/// A file's bytes, wherever they are.
struct SoundBytes {
  std::optional<uint64_t> size;  ///< Unknown for a stream.
  /// Fewer only at the end. They stay valid until the next call.
  std::function<std::string_view(uint64_t at, size_t count)> at;
};

SoundBytes bytesOfFile(uint64_t size, const std::shared_ptr<Input>& input) {
  return {size, [input, size](uint64_t at, size_t count) {
            input->seek(std::min(at, size));
            return input->peek(count);
          }};
}

/// Decoders jump about in a header, so the latest bytes are kept. They also jump past the samples
/// to look for tags, and a stream has nothing there.
SoundBytes bytesOfStream(const std::shared_ptr<Input>& input) {
  return {std::nullopt, [input, reached = uint64_t{0}](uint64_t at, size_t count) mutable {
            if (at < input->position() || at > reached) return std::string_view();
            if (at - input->position() > 4 * kSoundHeaderBytes) input->skip(2 * kSoundHeaderBytes);
            const auto first = static_cast<size_t>(at - input->position());
            const std::string_view bytes = input->peek(first + count).substr(first);
            reached = std::max(reached, at + bytes.size());
            return bytes;
          }};
}

/// It reads the tag, since a stream cannot jump over it.
size_t passTag(const SoundBytes& bytes) {
  const size_t tag = id3TagBytes(bytes.at(0, 10));
  for (size_t at = 0; at < tag; at += kSoundHeaderBytes)
    bytes.at(at, std::min(kSoundHeaderBytes, tag - at));
  return tag;
}

}  // namespace

void loadSoundLibrary(const std::filesystem::path& library) {
  static std::mutex loading;
  const std::scoped_lock lock(loading);
  if (sndfile().open != nullptr) return;
  void* const found = openSharedLibrary("libsndfile", "ATLAS_SNDFILE",
                                        {library.c_str(), "libsndfile.so.1", "libsndfile.1.dylib"});
  const auto take = [found]<typename Function>(Function& function, const char* name) {
    function = reinterpret_cast<Function>(dlsym(found, name));
    if (function == nullptr) fail("the library that was found is not libsndfile");
  };
  take(sndfile().read, "sf_readf_float");
  take(sndfile().close, "sf_close");
  take(sndfile().open, "sf_open_virtual");
}

bool namedAsSound(const std::filesystem::path& file) {
  // The last few cannot be read, and are then named in a note.
  return lists(".wav|.wave|.flac|.ogg|.oga|.opus|.mp3|.aif|.aiff|.m4a|.aac|.wma|.amr",
               lowerCase(file.extension().string()));
}

class SoundFile::Decoder {
 public:
  explicit Decoder(SoundBytes bytes)
      : bytes_(std::move(bytes)), tag_(passTag(bytes_)), header_(start(1024)) {
    loadSoundLibrary();
    // A live pipe is not kept waiting for more than its header needs.
    if (header_.rate == 0) header_ = SoundHeader(start(kSoundHeaderBytes));
    const std::string signature(start(kSignatureBytes));
    if (signature.empty()) fail(tag_ == 0 ? "is empty" : "is cut short");
    file_.reset(sndfile().open(&callbacks_, Sndfile::kRead, &info_, this));
    if (file_) {
      samples_.resize(format().rate / 10 * format().channels);
      return;
    }
    checkWhole();
    fail(isSound(signature) ? "is damaged" : "is not a WAV, FLAC, Ogg or MP3 sound");
  }

  SoundFormat format() const { return {1.0 * info_.rate, static_cast<size_t>(info_.channels)}; }

  ConstRow read() {
    const int64_t count = sndfile().read(file_.get(), samples_.data(), info_.rate / 10);
    seconds_ += static_cast<double>(count) / info_.rate;
    if (count <= 0) checkWhole();
    return ConstRow(samples_).first(
        static_cast<size_t>(std::max<int64_t>(count, 0) * info_.channels));
  }

 private:
  static Decoder& of(void* self) { return *static_cast<Decoder*>(self); }

  std::string_view start(size_t count) const { return bytes_.at(tag_, count); }

  int64_t length() const {
    constexpr uint64_t kEndless = uint64_t{1} << 50U;
    return static_cast<int64_t>(bytes_.size.value_or(kEndless) - tag_);
  }

  void checkWhole() const {
    if (fault_) std::rethrow_exception(fault_);
    const uint64_t size = bytes_.size.value_or(0);
    const size_t count = std::min<uint64_t>(size, kSoundHeaderBytes);
    header_.checkWhole(bytes_.at(size - count, count), seconds_);
  }

  int64_t seek(int64_t offset, int whence) {
    const int64_t from = whence == SEEK_SET ? 0 : whence == SEEK_CUR ? position_ : length();
    // The decoders of MP3 and Ogg look for a file's end, unless they are told that they cannot.
    const bool toEnd = whence == SEEK_END || (header_.paged && from + offset > length() / 2);
    if (toEnd && !bytes_.size) return -1;
    return position_ = std::max<int64_t>(from + offset, 0);
  }

  /// No exception may pass through the library.
  int64_t copyTo(std::span<char> out) noexcept {
    try {
      const auto at = static_cast<uint64_t>(position_);
      const size_t count = bytes_.at(tag_ + at, out.size()).copy(out.data(), out.size());
      // With 8 as the file's length and 0 as that of its samples, libsndfile reads to the end.
      const auto put = [&](uint64_t place, char byte) {
        if (place >= at && place - at < count) out[place - at] = byte;
      };
      for (size_t i = 0; header_.openLengthAt && i < 4; ++i) {
        put(4 + i, i == 0 ? 8 : 0);
        put(*header_.openLengthAt + i, 0);
      }
      position_ += static_cast<int64_t>(count);
      return static_cast<int64_t>(count);
    } catch (...) {
      fault_ = std::current_exception();
      return 0;
    }
  }

  SoundBytes bytes_;
  size_t tag_;  ///< The library is shown only what follows it.
  SoundHeader header_;
  Sndfile::Callbacks callbacks_{
      [](void* self) { return of(self).length(); },
      [](int64_t offset, int whence, void* self) { return of(self).seek(offset, whence); },
      [](void* bytes, int64_t count, void* self) {
        return of(self).copyTo({static_cast<char*>(bytes), static_cast<size_t>(count)});
      },
      nullptr, [](void* self) { return of(self).position_; }};
  Sndfile::Info info_{};
  int64_t position_ = 0;
  std::exception_ptr fault_;
  std::vector<float> samples_;
  double seconds_ = 0;
  std::unique_ptr<void, void (*)(void*)> file_{nullptr, [](void* file) { sndfile().close(file); }};
};

SoundFile::SoundFile(const std::filesystem::path& path, Input input) {
  std::error_code ignored;
  // What is gzipped could hold more than its size, and is read as a stream.
  const uint64_t size = std::filesystem::file_size(path, ignored);
  const bool plain = input.mostLeft() == size;
  const auto shared = std::make_shared<Input>(std::move(input));
  decoder_ = std::make_unique<Decoder>(plain ? bytesOfFile(size, shared) : bytesOfStream(shared));
}

SoundFile::SoundFile(std::span<const uint8_t> file) {
  const std::string_view all(reinterpret_cast<const char*>(file.data()), file.size());
  const auto part = [all](uint64_t at, size_t count) {
    return all.substr(std::min<uint64_t>(at, all.size()), count);
  };
  decoder_ = std::make_unique<Decoder>(SoundBytes{all.size(), part});
}

SoundFile::~SoundFile() = default;

SoundFormat SoundFile::format() const { return decoder_->format(); }

ConstRow SoundFile::read() { return decoder_->read(); }

}  // namespace atlas
