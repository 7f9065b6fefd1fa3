#include "model_file.hpp"

#include <unistd.h>

#include <cerrno>
#include <cstdio>
#include <memory>
#include <system_error>

namespace atlas::cli {
namespace {

namespace fs = std::filesystem;

using File = std::unique_ptr<std::FILE, int (*)(std::FILE*)>;

[[noreturn]] void failWith(const fs::path& file, int code) {
  fail(file.string(), ": ", std::generic_category().message(code));
}

}  // namespace

Neuron loadNeuron(const fs::path& file) {
  std::error_code error;
  const uintmax_t size = fs::file_size(file, error);
  if (error) failWith(file, error.value());
  const File in(std::fopen(file.c_str(), "rb"), std::fclose);
  if (!in) failWith(file, errno);
  Bytes bytes(size);
  if (size > 0) bytes.resize(std::fread(bytes.data(), 1, size, in.get()));
  return about(file, [&] { return Neuron::load(bytes); });
}

void checkWritable(const fs::path& file) {
  if (fs::exists(file) && !fs::is_regular_file(file)) fail(file.string(), ": is not a plain file");
  if (access(fs::absolute(file).parent_path().c_str(), W_OK) != 0) failWith(file, errno);
}

void saveNeuron(const Neuron& neuron, const fs::path& file, Encoding encoding) {
  checkWritable(file);
  const Bytes bytes = neuron.save(encoding);
  const fs::path target = fs::weakly_canonical(file);
  const fs::path draft = target.string() + "." + std::to_string(getpid()) + ".tmp";
  const File out(std::fopen(draft.c_str(), "wb"), std::fclose);
  if (!out) failWith(file, errno);
  if (std::fwrite(bytes.data(), 1, bytes.size(), out.get()) != bytes.size() ||
      std::fflush(out.get()) != 0 || fsync(fileno(out.get())) != 0 ||
      std::rename(draft.c_str(), target.c_str()) != 0) {
    const int code = errno;
    fs::remove(draft);
    failWith(file, code);
  }
}

}  // namespace atlas::cli
