#include "atlas/files/files.hpp"

#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

#include <atomic>
#include <cerrno>
#include <csignal>
#include <cstdio>
#include <memory>
#include <sstream>
#include <system_error>

namespace atlas {
namespace {

namespace fs = std::filesystem;

using File = std::unique_ptr<std::FILE, int (*)(std::FILE*)>;

bool copyPermissions(const fs::path& from, std::FILE* to) {
  struct stat old{};
  // Some file systems have no permissions to set.
  return stat(from.c_str(), &old) != 0 || fchmod(fileno(to), old.st_mode) == 0 || errno == EPERM;
}

fs::path draftOf(const fs::path& target, pid_t writer, unsigned number) {
  return messageOf(target.string(), ".", std::to_string(writer), "-", std::to_string(number),
                   ".tmp");
}

}  // namespace

FileError::FileError(const fs::path& file, int code)
    : FileError(file, std::generic_category().message(code)) {}

uint64_t fileSize(const fs::path& file, uint64_t mostMegabytes) {
  std::error_code error;
  if (fs::is_other(fs::status(file, error))) throw FileError(file, "is not a plain file");
  const uint64_t size = fs::file_size(file, error);
  if (error) throw FileError(file, error.value());
  if (size > mostMegabytes * 1'000'000) {
    throw FileError(file, "is larger than the limit of " + std::to_string(mostMegabytes) + " MB");
  }
  return size;
}

std::vector<uint8_t> readBytes(const fs::path& file, size_t count) {
  const File in(std::fopen(file.c_str(), "rb"), std::fclose);
  if (!in) throw FileError(file, errno);
  std::vector<uint8_t> bytes(count);
  if (count > 0) bytes.resize(std::fread(bytes.data(), 1, count, in.get()));
  if (std::ferror(in.get()) != 0) throw FileError(file, errno);
  return bytes;
}

ByteSource openBytes(const fs::path& file, uint64_t mostMegabytes) {
  fileSize(file, mostMegabytes);
  const std::shared_ptr<std::FILE> in = File(std::fopen(file.c_str(), "rb"), std::fclose);
  struct stat opened{};
  if (!in || fstat(fileno(in.get()), &opened) != 0) throw FileError(file, errno);
  return {static_cast<uint64_t>(opened.st_size),
          [file, in](uint64_t offset, std::span<uint8_t> piece) {
            const ssize_t got =
                pread(fileno(in.get()), piece.data(), piece.size(), static_cast<off_t>(offset));
            if (got < 0) throw FileError(file, errno);
            if (got < std::ssize(piece)) throw FileError(file, "was cut short while it was read");
          }};
}

void checkWritable(const fs::path& file) {
  if (file.empty()) fail("the name of the file to write is empty");
  std::error_code ignored;
  const bool exists = fs::exists(file, ignored);
  if (exists && !fs::is_regular_file(file)) throw FileError(file, "is not a plain file");
  const fs::path folder = fs::absolute(file).parent_path() / ".";
  if (access(folder.c_str(), W_OK) != 0 || (exists && access(file.c_str(), W_OK) != 0)) {
    throw FileError(file, errno);
  }
}

void checkReplaceable(const fs::path& file, std::string_view what,
                      const std::function<bool(std::span<const uint8_t>)>& recognised) {
  checkWritable(file);
  if (!exists(file)) return;
  const Bytes start = readBytes(file, 32);
  if (start.empty() || recognised(start)) return;
  throw FileError(file, "is not " + std::string(what) +
                            ", so it is not replaced: choose another name, or delete it first");
}

void removeDeadDrafts(const fs::path& file) {
  std::error_code ignored;
  const fs::path target = fs::weakly_canonical(fs::absolute(file), ignored);
  const std::string start = target.filename().string() + ".";
  for (const fs::directory_entry& entry : fs::directory_iterator(target.parent_path(), ignored)) {
    const std::string name = entry.path().filename().string();
    if (!name.starts_with(start) || !entry.is_regular_file(ignored)) continue;
    pid_t writer = 0;
    unsigned number = 0;
    char dash = 0;
    std::istringstream(name.substr(start.size())) >> writer >> dash >> number;
    if (writer <= 0 || entry.path() != draftOf(target, writer, number)) continue;
    // A writer in another container has no process here, but it has the lock.
    const bool gone = kill(writer, 0) != 0 && errno == ESRCH;
    const File draft(std::fopen(entry.path().c_str(), "rb"), std::fclose);
    if (gone && draft && flock(fileno(draft.get()), LOCK_EX | LOCK_NB) == 0)
      fs::remove(entry.path(), ignored);
  }
}

void replaceFile(const fs::path& file, std::span<const uint8_t> bytes) {
  replaceFile(file, [bytes](const ByteSink& sink) { sink(bytes); });
}

void replaceFile(const fs::path& file, const std::function<void(const ByteSink&)>& write) {
  static std::atomic<unsigned> drafts = 0;
  checkWritable(file);
  // Beside what a link points to, since a rename cannot cross file systems.
  const fs::path target = fs::weakly_canonical(file);
  const fs::path draft = draftOf(target, getpid(), drafts++);
  const File out(std::fopen(draft.c_str(), "wb"), std::fclose);
  if (!out) throw FileError(file, errno);
  flock(fileno(out.get()), LOCK_EX | LOCK_NB);  // For `removeDeadDrafts`.
  const auto check = [&](bool done) {
    if (!done) throw FileError(file, errno);
  };
  try {
    check(copyPermissions(target, out.get()));
    write([&](std::span<const uint8_t> piece) {
      check(std::fwrite(piece.data(), 1, piece.size(), out.get()) == piece.size());
    });
    check(std::fflush(out.get()) == 0 && fsync(fileno(out.get())) == 0 &&
          std::rename(draft.c_str(), target.c_str()) == 0);
  } catch (...) {
    std::remove(draft.c_str());
    throw;
  }
}

}  // namespace atlas
