#include "atlas/neuron/options.hpp"

#include <algorithm>
#include <array>
#include <cctype>
#include <charconv>
#include <cstdlib>

#include "atlas/math/kernels.hpp"
#include "atlas/names.hpp"
#include "atlas/neuron/input_kinds.hpp"

namespace atlas {
namespace {

using Use = NeuronOption::Use;

constexpr size_t kLookupLandmarks = 128;

/// Ties a field of `Options` to one of `Settings`. An enumeration has the words, in their order.
template <auto Given, auto... Path>
NeuronOption tied(std::string_view name, std::string_view help, OptionInfo::Limits limits = {},
                  Use use = Use::fixed) {
  using Value = std::remove_reference_t<decltype(*(Options().*Given))>;
  using Field = std::remove_reference_t<decltype((std::declval<Settings&>().*....*Path))>;
  const std::vector<std::string> words = wordsOf(limits.words);
  NeuronOption row{{name, help, OptionInfo::Type(OptionValue(Value()).index()), limits}, use};
  row.given = [](const Options& options) {
    return options.*Given ? std::optional(OptionValue(*(options.*Given))) : std::nullopt;
  };
  row.give = [](Options& options, const OptionValue& to) { options.*Given = std::get<Value>(to); };
  if constexpr (std::is_enum_v<Field>) {
    row.read = [words](const Settings& s) {
      const auto place = static_cast<size_t>((s.*....*Path));
      return place < words.size() ? words[place] : std::to_string(place);
    };
    row.write = [words](Settings& s, const OptionValue& to) {
      (s.*....*Path) = Field(std::ranges::find(words, std::get<Value>(to)) - words.begin());
    };
  } else {
    row.read = [](const Settings& s) { return Value((s.*....*Path)); };
    row.write = [](Settings& s, const OptionValue& to) { (s.*....*Path) = std::get<Value>(to); };
  }
  return row;
}

}  // namespace

/// An option applies to every kind of input, unless some kinds name it in input_kinds.cpp.
std::span<const NeuronOption> neuronOptions() {
  using O = Options;
  using S = Settings;
  static const std::vector<NeuronOption> kTable{
      tied<&O::input, &S::input>("input", "What the rows are",
                                 {.words = namesOf(inputKinds(), "|")}),
      tied<&O::preset, &S::madeFrom>("preset", "The article's neuron, or the more accurate one",
                                     {.words = "paper|plus"}),
      tied<&O::follow, &S::follow>("follow",
                                   "Answer by what labels mean now, for a stream that drifts"),
      tied<&O::embedder, &S::embedder>(
          "embedder", "The pretrained network for text, images or audio, or a tag for your rows",
          {.most = kMostLabelBytes}),
      tied<&O::familiarShare, &S::familiarShare>("familiarShare",
                                                 "The share of known inputs to count as familiar",
                                                 {.most = 1, .aboveLeast = true}, Use::free),
      tied<&O::classWeight, &S::classWeight>(
          "classWeight", "How much each class counts: balanced, or as in spam=5,unsure=0.5", {},
          Use::free),
      tied<&O::precision, &S::precision>(
          "precision", "The share of sure answers that must be right", {.most = 1}, Use::free),
      tied<&O::seed, &S::seed>("seed", "The seed of all that is random", {}, Use::free),
      tied<&O::budget, &S::budget>("budget", "The most floats to store, or 0 for no limit"),
      tied<&O::landmarks, &S::landmarks>(
          "landmarks", "The most landmarks or examples that a class keeps on a page",
          {.least = 1, .most = kMostLandmarks}),
      tied<&O::directions, &S::directions>("directions", "The most directions of a class's chart",
                                           {.most = kMostDirections}),
      tied<&O::prototypes, &S::layer, &LayerShape::prototypes>(
          "prototypes", "The size of the patch layer for photographs", {.most = kMostPrototypes}),
      tied<&O::vote, &S::vote>("vote", "Whether the vote learns its weights, or keeps fixed ones",
                               {.words = "calibrated|hand-set"}),
      tied<&O::deskew, &S::deskew>("deskew", "Straighten the slant of square images"),
      tied<&O::shared, &S::shared>("shared", "Add a covariance shared by all classes"),
      tied<&O::hull, &S::hull>("hull", "Landmarks in the local hull, or 0 for none",
                               {.most = kMostLargest}, Use::experiment),
      tied<&O::samples, &S::samples>("samples", "Keep rows that let a shared covariance forget", {},
                                     Use::experiment),
      tied<&O::forks, &S::forks>("forks", "Decide on forks per batch, or per window of fixed size",
                                 {.words = "batches|windows"}, Use::experiment),
      tied<&O::space, &S::space>("space", "Keep landmarks in the random code, or on their chart",
                                 {.words = "code|chart"}, Use::experiment),
      tied<&O::root, &S::root>("root", "Take signed roots, and scale rows to unit length", {},
                               Use::experiment),
  };
  return kTable;
}

const NeuronOption& neuronOption(std::string_view name) {
  const auto found = std::ranges::find(neuronOptions(), name, &NeuronOption::name);
  if (found == neuronOptions().end()) fail("there is no option \"", name, "\"");
  return *found;
}

std::string textOf(const OptionValue& value) {
  if (const bool* flag = std::get_if<bool>(&value)) return *flag ? "on" : "off";
  return std::visit([](const auto& each) { return messageOf(each); }, value);
}

std::string OptionInfo::spelled(char separator) const {
  std::string spelling;
  for (const char letter : name) {
    if (std::isupper(letter) != 0) spelling += separator;
    spelling += static_cast<char>(std::tolower(letter));
  }
  return spelling;
}

void OptionInfo::check(const OptionValue& value, std::string_view spelling) const {
  const auto& [least, most, aboveLeast, words] = limits;
  if (const auto* count = std::get_if<uint64_t>(&value)) {
    if (*count >= least && *count <= most) return;
    fail(spelling, " must be from ", least, " to ", most, ", not ", *count);
  } else if (const auto* number = std::get_if<float>(&value)) {
    const auto low = static_cast<float>(least);
    if ((aboveLeast ? *number > low : *number >= low) && *number <= static_cast<float>(most))
      return;
    fail(spelling, " must be ", aboveLeast ? "above " : "at least ", least, " and at most ", most,
         ", not ", *number);
  } else if (const auto* text = std::get_if<std::string>(&value)) {
    if (text->size() > most) fail(spelling, " is longer than ", most, " bytes");
    if (words.empty() || lists(words, *text)) return;
    fail(spelling, " must be one of ", words, ", not \"", *text, "\"");
  }
}

OptionValue OptionInfo::parse(const std::string& text) const {
  const std::string spelling = spelled('-');
  const char* const end = text.c_str() + text.size();
  OptionValue value = text;
  if (type == Type::flag) {
    if (!lists("on|off", text)) fail(spelling, " must be on or off, not \"", text, "\"");
    value = text == "on";
  } else if (type == Type::count) {
    const auto [stop, error] = std::from_chars(text.c_str(), end, value.emplace<uint64_t>());
    if (stop != end || error != std::errc())
      fail(spelling, " must be a whole number from 0, not \"", text, "\"");
  } else if (type == Type::number) {
    char* stop = nullptr;
    value = std::strtof(text.c_str(), &stop);
    if (text.empty() || stop != end) fail(spelling, " must be a number, not \"", text, "\"");
  }
  check(value, spelling);
  return value;
}

std::string OptionInfo::syntax() const {
  constexpr std::array kByType{"on|off", "N", "X", "TEXT"};
  return limits.words.empty() ? kByType[static_cast<size_t>(type)] : limits.words;
}

Settings withOptions(Settings settings, const Options& options) {
  for (const NeuronOption& option : neuronOptions()) {
    if (const std::optional<OptionValue> value = option.given(options)) {
      option.check(*value, option.name);
      option.write(settings, *value);
    }
  }
  return settings;
}

Settings settingsFrom(const Options& options) {
  Settings settings = options.preset == "lookup"
                          ? Settings::lookup(options.inputSize, kLookupLandmarks)
                          : Settings::preset(options.preset.value_or("plus"), options.inputSize);
  settings.useInput(options.input.value_or(settings.input));
  if (options.space == "code") settings.hull = 0;
  Options rest = options;
  rest.preset.reset();
  settings = withOptions(settings, rest);
  if (const std::optional<ColumnSurvey>& sample = options.sample) {
    if (!applies("sample", settings)) refuseOption("sample", settings);
    if (sample->cols() != options.inputSize)
      fail("the sample must have rows of ", options.inputSize, " numbers");
    settings.columns = sample->scale();
    settings.origin = {Origin::Kind::numbers, std::max(sample->highest(), -sample->lowest())};
  }
  settings.check();
  return settings;
}

void checkMadeWith(const Settings& settings, const Options& options) {
  if (options.embedder) settings.checkEmbedder(*options.embedder);
  for (const NeuronOption& option : neuronOptions()) {
    const std::optional<OptionValue> value = option.given(options);
    if (!value || option.use == Use::free || value == option.read(settings)) continue;
    fail("its ", option.name, " is ", textOf(option.read(settings)), ", not ", textOf(*value),
         ": only a new neuron can be given another");
  }
}

Settings mergedSettings(const Settings& ours, const Settings& theirs) {
  const auto same = [](std::string_view what, const OptionValue& one, const OptionValue& other) {
    if (one == other) return;
    fail("cannot merge neurons that differ in ", what, ": \"", textOf(one), "\" and \"",
         textOf(other), "\"");
  };
  if (ours.inputSize != theirs.inputSize) {
    fail("cannot merge neurons that take ", ours.inputSize, " and ", theirs.inputSize,
         " numbers a row");
  }
  Settings merged = ours;
  merged.origin = ours.origin.mergedWith(theirs.origin);
  Settings other = theirs;
  other.origin = ours.origin;
  other.labelType = ours.labelType;
  other.straightensLines = ours.straightensLines;
  other.textColumns = ours.textColumns;
  other.budget = ours.budget;
  for (const NeuronOption& option : neuronOptions()) {
    if (option.use == Use::free) option.write(other, option.read(ours));
    same(option.name, option.read(ours), option.read(other));
  }
  if (ours != other) fail("cannot merge neurons with different input transforms");
  return merged;
}

}  // namespace atlas
