#include "atlas/files/model_file.hpp"

#include "atlas/format/reader.hpp"

namespace atlas {

void checkTakesNeuron(const std::filesystem::path& file) {
  checkReplaceable(file, "a neuron", [](auto start) { return holds(start, kNeuronFile); });
}

Neuron loadNeuron(const std::filesystem::path& file) {
  const ByteSource bytes = openBytes(file, kMostModelMegabytes);
  return about(file, [&] { return Neuron::loadFrom(bytes); });
}

void saveNeuron(const Neuron& neuron, const std::filesystem::path& file, Encoding encoding) {
  if (neuron.savedSize(encoding) > kMostModelMegabytes * 1'000'000) {
    fail(file.string(), ": would be larger than the limit of ", kMostModelMegabytes, " MB");
  }
  checkTakesNeuron(file);
  removeDeadDrafts(file);
  replaceFile(file, [&](const ByteSink& sink) { neuron.saveTo(sink, encoding); });
}

}  // namespace atlas
