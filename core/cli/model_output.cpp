#include "model_output.hpp"

#include <sys/file.h>
#include <sys/stat.h>

#include <cerrno>

#include "atlas/files/model_file.hpp"

namespace atlas::cli {
namespace {

/// Differs once the file has been written, replaced, made or removed.
std::string stampOf(const std::filesystem::path& file) {
  struct stat status{};
  if (stat(file.c_str(), &status) != 0) return {};
  const auto written = std::filesystem::last_write_time(file).time_since_epoch().count();
  return std::to_string(status.st_ino) + " " + std::to_string(status.st_size) + " " +
         std::to_string(static_cast<int64_t>(written));
}

}  // namespace

ModelOutput::ModelOutput(std::filesystem::path file) : file_(std::move(file)) {
  checkTakesNeuron(file_);
  stamp_ = stampOf(file_);
  lock_.reset(std::fopen(file_.c_str(), "rb"));
  // Where locks fail for another reason, the stamp still guards the file.
  if (lock_ && flock(fileno(lock_.get()), LOCK_EX | LOCK_NB) != 0 && errno == EWOULDBLOCK) {
    throw FileError(file_, "another atlas command is writing it: run this one when that has ended");
  }
}

void ModelOutput::save(const Neuron& neuron, Encoding encoding) const {
  if (stampOf(file_) == stamp_) return saveNeuron(neuron, file_, encoding);
  throw FileError(file_, "was changed while this command ran, so its neuron is in " +
                             saveBeside(neuron, ".conflict"));
}

std::string ModelOutput::saveBeside(const Neuron& neuron, std::string_view suffix,
                                    const std::string& outdated) const {
  // A file of that name may be another run's only copy of its work.
  std::string name = file_.string().append(suffix);
  for (int number = 2; name != outdated && std::filesystem::exists(name); ++number) {
    name = file_.string().append(suffix) + "-" + std::to_string(number);
  }
  saveNeuron(neuron, name);
  return name;
}

}  // namespace atlas::cli
