#include "atlas/files/model_file.hpp"

namespace atlas {

Neuron loadNeuron(const std::filesystem::path& file) {
  const uint64_t size = fileSize(file, kMostModelMegabytes);
  return about(file, [&] {
    // A large file of another kind is refused before it is read.
    checkHeader(readBytes(file, 64), size);
    return Neuron::load(readBytes(file, size));
  });
}

void saveNeuron(const Neuron& neuron, const std::filesystem::path& file, Encoding encoding) {
  const Bytes bytes = neuron.save(encoding);
  if (bytes.size() > kMostModelMegabytes * 1'000'000) {
    fail(file.string(), ": would be larger than the limit of ", kMostModelMegabytes, " MB");
  }
  replaceFile(file, bytes);
}

}  // namespace atlas
