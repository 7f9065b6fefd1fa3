// Usage: workload MNIST_FOLDER PRESET WORLDS IMAGES CLASSES INPUTS [further | shortcuts | turns]
// Teaches a neuron IMAGES images in each of WORLDS worlds, on one thread, and prints its costs as
// JSON: seconds for one image, and bytes. One process measures one size, for the sake of its peak.
#include <iostream>
#include <nlohmann/json.hpp>
#include <string>
#include <vector>

#include "answers.hpp"
#include "atlas/math/random.hpp"
#include "atlas/neuron/neuron.hpp"
#include "atlas/readers/idx.hpp"
#include "memory.hpp"
#include "stopwatch.hpp"

namespace {

using atlas::Matrix;
using atlas::Neuron;

constexpr size_t kDigits = 10;
constexpr size_t kLearnBatch = 128;
constexpr size_t kScoreBatch = 1000;
constexpr size_t kScored = 10000;
constexpr size_t kScoredExhaustively = 1000;
constexpr size_t kTurns = 1024;
constexpr size_t kRepeats = 3;

struct Size {
  size_t worlds;
  size_t images;
  size_t classes;
  size_t inputs;
};

/// Permuted MNIST at any size. More inputs repeat the pixels, and each ten more classes are the
/// digits under another shuffle.
class Workload {
 public:
  Workload(const std::string& folder, const Size& size)
      : size_(size),
        data_(atlas::readIdx(folder + "/train-images-idx3-ubyte")),
        training_(data_.size() - kScored) {
    for (size_t look = 0; look < (size.worlds + 1) * variants(); ++look) {
      shuffles_.push_back(atlas::Random(0, look).permutation(size.inputs));
      for (size_t& pixel : shuffles_.back()) pixel %= data_.inputSize();
    }
  }

  /// Seconds for each image of a world's first share of `images`, or its second.
  double learn(Neuron& neuron, size_t world, size_t share = 0) {
    double seconds = 0;
    for (size_t first = 0; first < size_.images; first += kLearnBatch) {
      startBatch(std::min(kLearnBatch, size_.images - first));
      for (size_t i = 0; i < labels_.size(); ++i) {
        place(i, (share * size_.images + first + i) % training_, world);
      }
      seconds += secondsOf([&] { neuron.learn(images_, labels_); });
    }
    return seconds / static_cast<double>(size_.images);
  }

  /// Seconds for each image that was not learned. Every batch mixes all worlds.
  double score(const Neuron& neuron, size_t count) {
    double seconds = 0;
    size_t correct = 0;
    atlas::Random worlds(1);
    for (size_t first = 0; first < count; first += kScoreBatch) {
      startBatch(kScoreBatch);
      for (size_t i = 0; i < kScoreBatch; ++i) {
        place(i, training_ + first + i, worlds.below(size_.worlds));
      }
      seconds += secondsOf([&] { correct += neuron.countCorrect(images_, labels_); });
    }
    accuracy_ = static_cast<double>(correct) / static_cast<double>(count);
    return seconds / static_cast<double>(count);
  }

  /// The images that `score` takes.
  Examples unseen() {
    atlas::Random worlds(1);
    startBatch(kScored);
    for (size_t i = 0; i < kScored; ++i) place(i, training_ + i, worlds.below(size_.worlds));
    return {images_, labels_};
  }

  double accuracy() const { return accuracy_; }
  double dataBytes() const { return static_cast<double>(data_.size() * data_.inputSize()); }

 private:
  size_t variants() const { return size_.classes / kDigits; }

  void startBatch(size_t count) {
    images_.reshape(count, size_.inputs);
    labels_.resize(count);
  }

  void place(size_t slot, size_t row, size_t world) {
    const size_t variant = row % variants();
    const std::vector<size_t>& shuffle = shuffles_[world * variants() + variant];
    const Matrix image = data_.images({&row, 1});
    for (size_t k = 0; k < size_.inputs; ++k) images_[slot][k] = image[0][shuffle[k]];
    labels_[slot] = data_.labelTexts({&row, 1})[0] + "/" + std::to_string(variant);
  }

  Size size_;
  atlas::Dataset data_;
  size_t training_;
  std::vector<std::vector<size_t>> shuffles_;
  Matrix images_;
  std::vector<std::string> labels_;
  double accuracy_ = 0;
};

nlohmann::json measure(const std::vector<std::string>& words) {
  const Size size{std::stoul(words[2]), std::stoul(words[3]), std::stoul(words[4]),
                  std::stoul(words[5])};
  if (size.worlds == 0 || size.images == 0 || size.classes == 0 || size.classes % kDigits != 0) {
    atlas::fail("expected at least one world and one image, and classes in tens");
  }
  Workload workload(words[0], size);
  forgetPeak();
  Neuron neuron(atlas::Settings::preset(words[1], size.inputs));
  nlohmann::json costs;
  for (size_t world = 0; world < size.worlds; ++world) {
    costs["learn"] = workload.learn(neuron, world);
  }
  costs["score"] = leastOf(kRepeats, [&] { return workload.score(neuron, kScored); });
  costs["accuracy"] = workload.accuracy();
  costs["pages"] = neuron.pages();
  costs.update(memoryOf(neuron, workload.dataBytes()));
  if (words.size() == 6) return costs;
  if (words[6] == "shortcuts") {
    costs.update(disagreement(neuron, workload.unseen().rows));
    return costs;
  }
  if (words[6] == "turns") {
    const Examples unseen = workload.unseen();
    costs["alone"] = leastOf(kRepeats, [&] { return timePredict(neuron, unseen.rows, kTurns, 1); });
    costs["turn"] = timeTurns(neuron, unseen, kTurns);
    return costs;
  }

  const auto learnOnACopy = [&](size_t world, size_t share) {
    return leastOf(kRepeats, [&] {
      Neuron copy = neuron;
      workload.score(copy, kScoreBatch);  // Both start from warm caches.
      return workload.learn(copy, world, share);
    });
  };
  costs["learnMore"] = learnOnACopy(size.worlds - 1, 1);
  costs["learnNew"] = learnOnACopy(size.worlds, 0);
  neuron.setExhaustive(true);
  costs["scoreExhaustively"] =
      leastOf(2, [&] { return workload.score(neuron, kScoredExhaustively); });
  return costs;
}

}  // namespace

int main(int argc, char** argv) {
  try {
    if (argc < 7) atlas::fail("expected MNIST_FOLDER PRESET WORLDS IMAGES CLASSES INPUTS");
    std::cout << measure({argv + 1, argv + argc}) << '\n';
  } catch (const std::exception& error) {
    std::cerr << "error: " << error.what() << '\n';
    return 1;
  }
}
