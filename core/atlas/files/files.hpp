// Whole files on disk, and errors that name them.
#pragma once

#include <cstdint>
#include <filesystem>
#include <span>
#include <vector>

#include "atlas/error.hpp"
#include "atlas/format/bytes.hpp"

namespace atlas {

/// An `Error` whose message starts with the name of the file at fault.
class FileError : public Error {
 public:
  FileError(const std::filesystem::path& file, const std::string& cause)
      : Error(file.string() + ": " + cause) {}
  /// From an `errno`.
  FileError(const std::filesystem::path& file, int code);
};

/// Runs `action`, and blames this file for any `Error` that does not name one yet.
template <typename Action>
auto about(const std::filesystem::path& file, const Action& action) {
  try {
    return action();
  } catch (const FileError&) {
    throw;
  } catch (const Error& error) {
    throw FileError(file, error.what());
  }
}

/// Throws if there is no such plain file, or if it has more than `mostMegabytes`.
uint64_t fileSize(const std::filesystem::path& file, uint64_t mostMegabytes);
/// The first `count` bytes, or as many as there are.
std::vector<uint8_t> readBytes(const std::filesystem::path& file, size_t count);
/// The file as it is now, even if it is replaced meanwhile. Throws as `fileSize` does.
ByteSource openBytes(const std::filesystem::path& file, uint64_t mostMegabytes);

/// Throws now if `replaceFile` surely would later, so that no work is wasted.
void checkWritable(const std::filesystem::path& file);
/// Throws unless the file can be written, and is missing, empty or `recognised` by its first bytes.
/// `what` is, for example, "a neuron".
void checkReplaceable(const std::filesystem::path& file, std::string_view what,
                      const std::function<bool(std::span<const uint8_t>)>& recognised);
/// Removes the drafts that `replaceFile` left beside the file when its program was killed.
void removeDeadDrafts(const std::filesystem::path& file);
/// In one step: after a kill, a full disk or a power cut, the file is the old one or the new one.
void replaceFile(const std::filesystem::path& file, std::span<const uint8_t> bytes);
/// The same with what `write` puts into its sink.
void replaceFile(const std::filesystem::path& file,
                 const std::function<void(const ByteSink&)>& write);

}  // namespace atlas
