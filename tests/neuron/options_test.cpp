#include "atlas/neuron/options.hpp"

#include "atlas/names.hpp"
#include "atlas/neuron/input_choice.hpp"
#include "atlas/neuron/input_kinds.hpp"
#include "neuron/toy.hpp"

namespace atlas::toy::options_test {

/// The smallest that the kind takes.
Options optionsFor(std::string_view input) {
  return {.inputSize = input == "photographs" ? 192U : 144U, .input = std::string(input)};
}

/// A valid value that is not the one in the settings.
OptionValue otherValue(const NeuronOption& option, const Settings& settings) {
  const OptionValue usual = option.read(settings);
  if (const auto* flag = std::get_if<bool>(&usual)) return !*flag;
  if (const auto* count = std::get_if<uint64_t>(&usual))
    return option.name == "budget" ? 100'000'000 : *count + (*count < 1000 ? 2 : -2);
  if (const auto* number = std::get_if<float>(&usual)) return *number / 2;
  for (const std::string& word : wordsOf(option.limits.words)) {
    if (OptionValue(word) != usual) return word;
  }
  return option.name == "classWeight" ? "balanced" : "other";
}

TEST(Options, WrittenAtItsDefaultAnOptionChangesNothing) {
  for (const InputKind& kind : inputKinds()) {
    const Settings usual = settingsFrom(optionsFor(kind.name));
    Options all = optionsFor(kind.name);
    for (const NeuronOption& option : neuronOptions()) {
      if (option.use != NeuronOption::Use::experiment) option.give(all, option.read(usual));
      EXPECT_EQ(settingsFrom(all), usual) << kind.name << ", " << option.name;
    }
    checkMadeWith(usual, all);
  }
}

TEST(Options, AnOptionTakesEffectOrIsRefusedByNameAndNeverChangesTheKind) {
  std::map<std::string_view, std::string> refused;
  for (const InputKind& kind : inputKinds()) {
    const Settings usual = settingsFrom(optionsFor(kind.name));
    for (const NeuronOption& option : neuronOptions()) {
      if (option.name == "input" || option.use == NeuronOption::Use::experiment) continue;
      SCOPED_TRACE(messageOf(kind.name, ", ", option.name));
      Options options = optionsFor(kind.name);
      const OptionValue value = otherValue(option, usual);
      option.give(options, value);
      if (applies(option.name, usual)) {
        const Settings settings = settingsFrom(options);
        EXPECT_EQ(option.read(settings), value);
        EXPECT_EQ(settings.input, kind.name);
        continue;
      }
      refused[kind.name] += messageOf(option.name, " ");
      const std::string cause = messageOf(option.name, " does not apply to ", kind.called);
      EXPECT_REFUSED(settingsFrom(options), cause);
      EXPECT_REFUSED(Neuron(withOptions(usual, options)), cause);
    }
  }
  EXPECT_EQ(refused["pixels"], "classWeight prototypes ");
  EXPECT_EQ(refused["photographs"], "classWeight deskew ");
  EXPECT_EQ(refused["embeddings"], "prototypes vote deskew shared ");
  EXPECT_EQ(refused["table"], "preset directions prototypes vote deskew shared ");
}

TEST(Options, ASampleScalesFeaturesAndChoosesNoKind) {
  const std::vector<float> rows{1, 1e6F, 2, 3e6F, 3, 2e6F};
  Options options{.inputSize = 2, .sample = ColumnSurvey(ConstView(rows.data(), 3, 2))};
  EXPECT_REFUSED(settingsFrom(options), "sample does not apply to pixels");
  options.input = "features";
  EXPECT_THAT(settingsFrom(options).columns.centres, testing::ElementsAre(2, 2e6F));
}

TEST(Options, TextIsParsedAndChecked) {
  EXPECT_EQ(neuronOption("seed").parse("18446744073709551615"), OptionValue(UINT64_MAX));
  for (const char* bad : {"", "-1", "1.5", "7 ", "18446744073709551616"})
    EXPECT_REFUSED(neuronOption("seed").parse(bad), "seed must be a whole number");
  for (const char* bad : {"", "0", "1.1", "nan", "0.5x"})
    EXPECT_REFUSED(neuronOption("familiarShare").parse(bad), "familiar-share must be");
  EXPECT_REFUSED(neuronOption("landmarks").parse("4294967297"), "from 1 to 65536");
  EXPECT_REFUSED(neuronOption("vote").parse("loud"), "one of calibrated|hand-set");
}

TEST(Options, TheOrderOfAMergeDoesNotDecideHowFilesAreRead) {
  const auto from = [](Origin origin) {
    Settings settings = small("plus");
    settings.origin = origin;
    return taught(settings, World(1).draw(20));
  };
  const auto merged = [&](Origin ours, Origin theirs) {
    Neuron neuron = from(ours);
    neuron.merge(from(theirs));
    EXPECT_EQ(Neuron::load(neuron.save()).settings(), neuron.settings());
    return neuron.settings().origin;
  };
  using enum Origin::Kind;
  EXPECT_EQ(merged({unknown}, {digits}), Origin{digits});
  EXPECT_EQ(merged({digits}, {unknown}), Origin{digits});
  EXPECT_EQ(merged({numbers, 2}, {numbers, 9}), merged({numbers, 9}, {numbers, 2}));
  EXPECT_REFUSED(merged({pixels}, {digits}), "prepared as digits");
  EXPECT_REFUSED(merged({digits}, {pixels}), "prepared as digits");
}

TEST(Options, OneLongOrZeroRowDoesNotDecideTheKind) {
  Random random(1);
  for (const size_t count : {5, 100}) {
    for (const float factor : {0.0F, 0.01F, 1000.0F}) {
      Matrix rows(count, 300);
      for (size_t row = 0; row < count; ++row) {
        for (float& x : rows[row]) x = (row == 0 ? factor : 1) * float(random.uniform(-1, 1));
      }
      EXPECT_EQ(inputFor({}, rows), "embeddings") << count << " rows, " << factor;
    }
  }
}

}  // namespace atlas::toy::options_test
