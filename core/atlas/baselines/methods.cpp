#include "atlas/baselines/methods.hpp"

#include <algorithm>
#include <array>

#include "atlas/baselines/gaussians.hpp"
#include "atlas/baselines/linear.hpp"
#include "atlas/baselines/nearest.hpp"
#include "atlas/baselines/neurons.hpp"
#include "atlas/baselines/regularizers.hpp"
#include "atlas/baselines/replay.hpp"
#include "atlas/error.hpp"
#include "atlas/neuron/input_kinds.hpp"

namespace atlas {
namespace {

/// A column of the DER paper's settings (Buzzega et al., 2020).
struct Tuning {
  float rate = 0;
  float alpha = 0;
  float beta = 0;
  size_t replayBatch = 128;
  float xi = 1;
};
/// For permuted, rotated and split streams.
using ByFamily = std::array<Tuning, 3>;
/// For buffers of 200, 500 and 5,120 images.
using ByBuffer = std::array<ByFamily, 3>;

constexpr ByFamily kSgd{{{0.2F}, {0.2F}, {0.03F}}};
constexpr ByFamily kOnlineEwc{{{0.1F, 0.7F}, {0.1F, 0.7F}, {0.03F, 90}}};
constexpr ByFamily kSi{{{0.1F, 0.5F}, {0.1F, 1}, {.rate = 0.1F, .alpha = 1, .xi = 0.9F}}};
constexpr ByFamily kLwf{{{}, {}, {0.03F, 1}}};
constexpr ByBuffer kAgem{{
    {{{0.1F}, {0.1F}, {0.1F}}},
    {{{0.1F}, {0.3F}, {0.1F}}},
    {{{0.1F}, {0.3F}, {0.1F}}},
}};
constexpr ByBuffer kEr{{
    {{{0.2F}, {0.2F}, {0.01F, 0, 0, 10}}},
    {{{0.2F}, {0.2F}, {0.1F, 0, 0, 10}}},
    {{{0.2F}, {0.2F}, {0.1F, 0, 0, 10}}},
}};
constexpr ByBuffer kDer{{
    {{{0.2F, 1}, {0.2F, 1}, {0.03F, 0.2F, 0, 10}}},
    {{{0.2F, 1}, {0.2F, 0.5F}, {0.03F, 1}}},
    {{{0.2F, 0.5F}, {0.2F, 0.5F}, {0.1F, 0.5F}}},
}};
constexpr ByBuffer kDerPlusPlus{{
    {{{0.1F, 1, 1}, {0.1F, 1, 0.5F}, {0.03F, 0.2F, 1}}},
    {{{0.2F, 1, 0.5F}, {0.2F, 0.5F, 1}, {0.03F, 1, 0.5F, 10}}},
    {{{0.2F, 0.5F, 1}, {0.2F, 0.5F, 0.5F}, {0.1F, 0.2F, 0.5F, 64}}},
}};

size_t bufferOf(const MethodOptions& options) { return options.count("buffer", 500); }

template <typename Type>
std::unique_ptr<Learner> network(const ByFamily& tunings, const Problem& problem,
                                 const MethodOptions& options) {
  const Tuning& tuning = tunings[static_cast<size_t>(problem.family)];
  return std::make_unique<Type>(NetworkSettings{
      .inputSize = problem.inputSize,
      .classes = problem.classes,
      .seed = problem.seed,
      .rate = options.get<float>("rate", tuning.rate),
      .alpha = options.get<float>("alpha", tuning.alpha),
      .beta = options.get<float>("beta", tuning.beta),
      .xi = tuning.xi,
      .buffer = bufferOf(options),
      .replayBatch = options.count("replay-batch", tuning.replayBatch),
  });
}

template <typename Type, const ByFamily& Tunings>
std::unique_ptr<Learner> tuned(const Problem& problem, const MethodOptions& options) {
  return network<Type>(Tunings, problem, options);
}

/// Any other size of buffer borrows the settings of the nearest, on a logarithmic scale.
template <typename Type, const ByBuffer& Tunings>
std::unique_ptr<Learner> replaying(const Problem& problem, const MethodOptions& options) {
  const size_t buffer = bufferOf(options);
  const size_t nearest = (buffer > 316 ? 1 : 0) + (buffer > 1600 ? 1 : 0);
  ByFamily tunings = Tunings[nearest];
  for (Tuning& tuning : tunings) tuning.rate = std::min(tuning.rate, problem.highestReplayRate);
  return network<Type>(tunings, problem, options);
}

std::unique_ptr<Learner> lwf(const Problem& problem, const MethodOptions& options) {
  if (problem.family != Family::split) {
    fail("lwf needs tasks that bring new classes; expected a split stream");
  }
  return network<Lwf>(kLwf, problem, options);
}

/// `base` holds the method's own choices, which the given options overrule.
Settings settingsOf(Options base, const Problem& problem, const MethodOptions& given) {
  base.inputSize = problem.inputSize;
  base.seed = problem.seed;
  if (!base.input && problem.rows.sample) base.input = "features";
  for (const NeuronOption& option : neuronOptions()) {
    const auto value = given.all().find(std::string(option.name));
    if (value != given.all().end()) option.give(base, value->second);
  }
  if (base.input && lists(inputKind(*base.input).options, "sample"))
    base.sample = problem.rows.sample;
  return settingsFrom(base);
}

std::unique_ptr<Learner> neuron(const Options& base, const Problem& problem,
                                const MethodOptions& options) {
  const std::vector<std::string> choices = wordsOf(kPageChoices);
  const auto pages =
      std::ranges::find(choices, options.get<std::string>("pages", "found")) - choices.begin();
  return std::make_unique<NeuronLearner>(settingsOf(base, problem, options), PageChoice(pages),
                                         options.get<bool>("exhaustive"));
}

std::unique_ptr<Learner> paper(const Problem& problem, const MethodOptions& options) {
  return neuron({.preset = "paper"}, problem, options);
}

std::unique_ptr<Learner> handSet(const Problem& problem, const MethodOptions& options) {
  return neuron({.preset = "paper", .vote = "hand-set"}, problem, options);
}

std::unique_ptr<Learner> plus(const Problem& problem, const MethodOptions& options) {
  if (!problem.patches) return neuron({.input = problem.rows.input}, problem, options);
  // The article measures accuracy for the floats, and never forgets.
  Options photographs{.input = "photographs", .samples = false};
  if (!options.get("shared", true) || options.count("directions", 0) > 0) {
    // Charts are asked for, so they come with the landmarks and the hull that they have on pixels.
    const Settings pixels = Settings::plus(problem.inputSize);
    photographs.landmarks = pixels.landmarks;
    photographs.directions = pixels.directions;
    if (options.get<std::string>("space") != "code") photographs.hull = pixels.hull;
  }
  return neuron(photographs, problem, options);
}

std::unique_ptr<Learner> lookup(const Problem& problem, const MethodOptions& options) {
  return neuron({.preset = "lookup"}, problem, options);
}

template <bool Shared>
std::unique_ptr<Learner> forkedGaussians(const Problem& problem, const MethodOptions& options) {
  // Chosen on validation data: the table continual/shrinkage.
  const float shrinkage = options.get<float>("shrinkage", Shared ? 0.1F : 1);
  return std::make_unique<ForkedGaussians>(settingsOf({.preset = "lookup"}, problem, {}),
                                           problem.classes, Shared, shrinkage);
}

// The shrinkages are chosen on validation data.
std::unique_ptr<Learner> lda(const Problem& problem, const MethodOptions& options) {
  return std::make_unique<StreamingLda>(
      problem.inputSize, problem.classes,
      options.get<float>("shrinkage", problem.patches ? 1e-3F : 0.1F),
      options.count("directions", 0));
}

std::unique_ptr<Learner> ridge(const Problem& problem, const MethodOptions& options) {
  return std::make_unique<StreamingRidge>(
      problem.inputSize, problem.classes,
      options.get<float>("shrinkage", problem.patches ? 1e-3F : 0.1F));
}

std::unique_ptr<Learner> nearest(const Problem& /*problem*/, const MethodOptions& /*options*/) {
  return std::make_unique<NearestNeighbour>();
}

constexpr auto kMethods = std::to_array<Method>({
    {"atlas", "landmarks|directions|pages|exhaustive", paper},
    {"atlas-hand-set", "landmarks|directions|pages|exhaustive", handSet},
    {"atlas-plus",
     "input|landmarks|directions|vote|forks|space|root|deskew|hull|shared|samples|prototypes|pages|"
     "exhaustive",
     plus},
    {"lookup", "landmarks|pages|exhaustive", lookup},
    {"forked-lda", "shrinkage", forkedGaussians<true>},
    {"forked-gaussians", "shrinkage", forkedGaussians<false>},
    {"lda", "directions|shrinkage", lda},
    {"ridge", "shrinkage", ridge},
    {"nearest", "", nearest},
    {"sgd", "rate", tuned<Sgd, kSgd>},
    {"joint", "rate", tuned<Sgd, kSgd>},
    {"oewc", "rate|alpha", tuned<OnlineEwc, kOnlineEwc>},
    {"si", "rate|alpha", tuned<SynapticIntelligence, kSi>},
    {"lwf", "rate|alpha", lwf},
    {"agem", "rate|buffer|replay-batch", replaying<Agem, kAgem>},
    {"er", "rate|buffer|replay-batch", replaying<ExperienceReplay, kEr>},
    {"der", "rate|buffer|replay-batch|alpha", replaying<DarkReplay, kDer>},
    {"derpp", "rate|buffer|replay-batch|alpha|beta", replaying<DarkReplay, kDerPlusPlus>},
});

}  // namespace

std::unique_ptr<Learner> Method::createFor(Problem problem, const MethodOptions& given,
                                           const FeatureSource& source) const {
  if (!problem.patches || lists(options, "prototypes")) return create(problem, given);
  if (lists(options, "rate") || given.get<std::string>("pages", "found") != "found") {
    fail("the patch layer does not apply to networks, nor to given pages; expected --input pixels");
  }
  problem.inputSize = kArticleLayer.features();
  return std::make_unique<Featured>(create(problem, given), kArticleLayer, problem.seed, source);
}

void Method::check(const MethodOptions& given) const {
  for (const auto& [option, value] : given.all()) {
    if (lists(options, option)) continue;
    fail(option, " does not apply to ", name, ", which takes ",
         options.empty() ? "no options" : options);
  }
}

size_t Method::defaultBatch(Family family) const {
  if (family != Family::split) return 128;
  const bool gradients = lists(options, "rate");
  return gradients ? 10 : 64;
}

std::span<const Method> methods() { return kMethods; }

const Method& findMethod(std::string_view name) {
  for (const Method& method : kMethods) {
    if (method.name == name) return method;
  }
  fail("unknown method '", name, "'; expected one of ", namesOf(kMethods));
}

}  // namespace atlas
