#include "atlas/networks/model_cache.hpp"

#include <sys/stat.h>
#include <utime.h>

#include <cstdio>
#include <cstdlib>
#include <memory>

#include "atlas/embedders/halves.hpp"
#include "atlas/files/files.hpp"
#include "atlas/networks/sha256.hpp"

namespace atlas {
namespace {

namespace fs = std::filesystem;

// A file is given this time, the start of 2000, once its hash has been checked. Any write changes
// it, so a large file need not be hashed at every start.
constexpr time_t kCheckedTime = 946'684'800;

Download& chosenDownload() {
  static Download download = downloadWithCurl;
  return download;
}

std::string environmentOr(const char* name, const std::string& usual) {
  const char* value = std::getenv(name);
  return value != nullptr && *value != 0 ? value : usual;
}

void markAsChecked(const fs::path& path) {
  const utimbuf times{kCheckedTime, kCheckedTime};
  utime(path.c_str(), &times);  // In a cache that is read-only, it is hashed again next time.
}

bool isWhole(const fs::path& path, const HubFile& file) {
  struct stat status{};
  if (stat(path.c_str(), &status) != 0 || static_cast<uint64_t>(status.st_size) != file.bytes)
    return false;
  if (status.st_mtime == kCheckedTime) return true;
  if (Sha256::ofFile(path) != file.sha256) return false;
  markAsChecked(path);
  return true;
}

/// Passes on what is to be kept of a file's range. A server may ignore the range and send the whole
/// file, whose first bytes then look like the range until more of them come.
void downloadRange(const std::string& address, const HubFile& file, const ByteSink& sink) {
  struct Enough {};
  Bytes floats;
  uint64_t count = 0;
  try {
    chosenDownload()(address, file, [&](std::span<const uint8_t> piece) {
      for (const uint8_t byte : piece) {
        if (count == file.bytesOnHub()) floats.clear();
        if (count < file.bytesOnHub() || count >= file.floatsAt) floats.push_back(byte);
        if (++count == file.floatsAt + file.bytesOnHub()) throw Enough();
      }
    });
  } catch (const Enough&) {  // NOLINT(bugprone-empty-catch): the rest of the file is not needed.
  }
  sink(halvesOf(floats));
}

void downloadTo(const fs::path& path, const std::string& address, const HubFile& file) {
  removeDeadDrafts(path);
  replaceFile(path, [&](const ByteSink& sink) {
    Sha256 hash;
    uint64_t count = 0;
    const Download download = file.floatsAt != 0 ? downloadRange : chosenDownload();
    download(address, file, [&](std::span<const uint8_t> piece) {
      count += piece.size();
      if (count > file.bytes) fail("it is not the file that was expected");
      hash.add(piece);
      sink(piece);
    });
    if (count < file.bytes) fail("it ended after ", count, " of ", file.bytes, " bytes");
    if (hash.finish() != file.sha256) fail("it is not the file that was expected, by its hash");
  });
  markAsChecked(path);
}

}  // namespace

void downloadWithCurl(const std::string& address, const HubFile& file, const ByteSink& sink) {
  if (address.find('\'') != std::string::npos) fail("HF_ENDPOINT is not an address");
  const std::string command =
      "curl --silent --fail --location --connect-timeout 30 --speed-limit 1 --speed-time 300 " +
      (file.floatsAt != 0 ? "--range " + file.range() : "") + " --url '" + address +
      "' 2>/dev/null </dev/null";
  // NOLINTNEXTLINE(bugprone-command-processor): the one variable part is quoted.
  std::unique_ptr<std::FILE, int (*)(std::FILE*)> pipe(popen(command.c_str(), "r"), pclose);
  if (!pipe) fail("curl could not be started");
  Bytes piece(1U << 16U);
  while (const size_t count = std::fread(piece.data(), 1, piece.size(), pipe.get()))
    sink(std::span(piece).first(count));
  const int status = pclose(pipe.release());
  if (status == 0) return;
  const int code = WEXITSTATUS(status);
  if (code == 127) fail("the program curl is missing");
  if (code == 22) fail("the server refused it");
  fail(code >= 5 && code <= 7 ? "the server cannot be reached" : "the connection broke",
       " (curl's code ", code, ")");
}

void setDownload(Download download) { chosenDownload() = std::move(download); }

fs::path modelCache() {
  const std::string home = environmentOr("XDG_CACHE_HOME", environmentOr("HOME", ".") + "/.cache");
  return fs::absolute(environmentOr("ATLAS_MODELS", home + "/atlas-neuron/models"));
}

fs::path cachedFolder(const Recipe& recipe) {
  fs::path folder = modelCache() / recipe.folder;
  std::string hub = environmentOr("HF_ENDPOINT", "https://huggingface.co");
  if (!hub.ends_with('/')) hub += '/';
  for (const HubFile& file : recipe.files) {
    if (isWhole(folder / file.name, file)) continue;
    std::error_code ignored;
    fs::create_directories(folder, ignored);
    try {
      downloadTo(folder / file.name, hub + file.path, file);
    } catch (const Error& error) {
      fs::remove(folder, ignored);  // Only if it is empty.
      throw FileError(hub + file.path,
                      "the embedder " + recipe.name + " could not be downloaded: " + error.what());
    }
  }
  return folder;
}

}  // namespace atlas
