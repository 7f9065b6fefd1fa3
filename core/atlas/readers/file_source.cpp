#include "atlas/readers/file_source.hpp"

#include "atlas/math/random.hpp"
#include "atlas/math/threads.hpp"

namespace atlas {

FileSource::FileSource(Listing listing, std::string formats, const ReadOptions& options)
    : listing_(std::move(listing)), formats_(std::move(formats)) {
  if (options.seed) Random(*options.seed, 1).shuffle(std::span(listing_.items));
}

std::vector<std::string> FileSource::notes() const {
  std::vector<std::string> notes = listing_.notes;
  if (listing_.others.empty()) return notes;
  const size_t more = listing_.others.size() - 1;
  notes.push_back("left out " + listing_.others.front().string() +
                  (more > 0 ? " and " + std::to_string(more) + " more" : "") + ": not " + formats_ +
                  ", or in no class's folder");
  return notes;
}

std::optional<Datum> FileSource::next() {
  // At the end of each round, a thread waits half a file's time for the others.
  constexpr size_t kFilesPerThread = 32;
  if (done_ == listing_.items.size()) return std::nullopt;
  if (done_ == read_) {
    const size_t count = std::min(kFilesPerThread * threads(), listing_.items.size() - read_);
    parallelFor(count, [&](size_t i) { read(listing_.items[read_ + i]); });
    read_ += count;
  }
  return std::move(listing_.items[done_++]);
}

Datum& FileSource::onlyExample() {
  read_ = 1;
  return listing_.items.front();
}

std::string FileSource::causeOf(const Error& error, const Datum& example) {
  const std::string cause = error.what();
  return cause.substr(cause.starts_with(example.file + ": ") ? example.file.size() + 2 : 0);
}

}  // namespace atlas
