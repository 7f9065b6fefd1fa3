// Worlds and learners for src/lab.ts. This file only converts and checks what crosses over.
#include <algorithm>

#include "atlas/baselines/methods.hpp"
#include "atlas/limits.hpp"
#include "atlas/math/kernels.hpp"
#include "atlas/streams/runner.hpp"
#include "convert.hpp"

namespace atlas::wasm {
namespace {

val seenIn(const World& world, ConstView images) {
  std::vector<float> out(images.rows() * images.cols());
  const View rows(out.data(), images.rows(), images.cols());
  for (size_t i = 0; i < images.rows(); ++i) world.show(images[i], rows[i]);
  return typedArray<float>(out);
}

val permute(const val& images, size_t inputSize, double seed, size_t world) {
  return seenIn(World::permuted(inputSize, static_cast<uint64_t>(seed), world),
                Images(images, inputSize));
}

val origins(size_t inputSize, double seed, size_t world) {
  return typedArray(World::permuted(inputSize, static_cast<uint64_t>(seed), world).origins());
}

val rotate(const val& images, size_t side, double degrees) {
  return seenIn(World::rotated(side, side, degrees), Images(images, side * side));
}

/// A learner, and what it takes to keep bad arguments from it.
struct Racer {
  Problem problem;
  size_t batch;
  std::unique_ptr<Learner> learner;
  bool taught = false;

  Images images(const val& array) const {
    Images checked(array, problem.inputSize);
    if (!allWithin(checked.numbers(), kLargestInput)) fail("images must hold finite numbers");
    return checked;
  }

  std::vector<size_t> labels(const val& array, ConstView images) const {
    std::vector<size_t> checked = emscripten::convertJSArrayToNumberVector<size_t>(array);
    if (checked.size() != images.rows()) {
      fail("every image needs one label: got ", images.rows(), " images and ", checked.size(),
           " labels");
    }
    return checked;
  }

  std::vector<size_t> answers(ConstView images) const {
    if (!taught) fail("the learner has learned nothing yet");
    return learner->classify(images);
  }
};

Racer create(const std::string& name, size_t inputSize, size_t classes, size_t family, double seed,
             const val& pairs) {
  MethodOptions options;
  for (const val& pair : pairs) options.set(pair[0].as<std::string>(), pair[1].as<std::string>());
  const Method& method = findMethod(name);
  method.check(options);
  const Problem problem{inputSize, classes, static_cast<Family>(family),
                        static_cast<uint64_t>(seed)};
  return {problem, method.defaultBatch(problem.family), method.create(problem, options)};
}

void learn(Racer& racer, const val& array, const val& labels) {
  const Images images = racer.images(array);
  if (images.numbers().empty()) fail("there is no image to learn");
  racer.learner->learn(images, racer.labels(labels, images));
  racer.taught = true;
}

template <void (Learner::*Tell)(const Boundary&)>
void boundary(Racer& racer, size_t world, const val& array, const val& labelArray) {
  const Images images = racer.images(array);
  const std::vector<size_t> labels = racer.labels(labelArray, images);
  const auto revisit = [&](const BatchVisitor& visit) {
    for (size_t first = 0; first < labels.size(); first += racer.batch) {
      const size_t count = std::min(racer.batch, labels.size() - first);
      visit(ConstView(images).rowRange(first, count), LabelSpan(labels).subspan(first, count));
    }
  };
  (racer.learner.get()->*Tell)({world, revisit});
}

void endStream(Racer& racer) { racer.learner->endStream(); }

val classify(Racer& racer, const val& images) {
  return typedArray<size_t>(racer.answers(racer.images(images)));
}

double accuracy(Racer& racer, const val& array, const val& labelArray) {
  const Images images = racer.images(array);
  const std::vector<size_t> labels = racer.labels(labelArray, images);
  if (labels.empty()) fail("there is no image to test");
  return static_cast<double>(countRight(racer.answers(images), labels)) /
         static_cast<double>(labels.size());
}

size_t floats(Racer& racer) { return racer.learner->floats(); }
size_t batch(Racer& racer) { return racer.batch; }

val paging(Racer& racer) {
  const std::optional<Paging> state = racer.learner->paging();
  if (!state) return val::undefined();
  val out = val::object();
  out.set("page", state->page);
  out.set("pages", state->pages);
  out.set("familiarity", state->familiarity);
  out.set("weights", weightsObject(state->weights));
  return out;
}

}  // namespace

EMSCRIPTEN_BINDINGS(lab) {
  emscripten::class_<Racer>("CoreLearner")
      .function("learn", guarded<learn>)
      .function("beginTask", guarded<boundary<&Learner::beginTask>>)
      .function("endTask", guarded<boundary<&Learner::endTask>>)
      .function("endStream", guarded<endStream>)
      .function("classify", guarded<classify>)
      .function("accuracy", guarded<accuracy>)
      .function("floats", &floats)
      .function("batch", &batch)
      .function("paging", guarded<paging>);
  emscripten::function("create", guarded<create>);
  emscripten::function("permute", guarded<permute>);
  emscripten::function("origins", guarded<origins>);
  emscripten::function("rotate", guarded<rotate>);
}

}  // namespace atlas::wasm
