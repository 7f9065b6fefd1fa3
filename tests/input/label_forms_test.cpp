// Labels that differ only in how they are stored, or in very little else.
#include "atlas/files/model_file.hpp"
#include "neuron/toy.hpp"

namespace atlas::label_forms {
namespace {

using testing::ElementsAre;
using Texts = std::vector<std::string>;

constexpr const char* kWhole = "caf\u00E9";
constexpr const char* kSplit = "cafe\u0301";

/// Teaches the point (x, 1).
Step teach(Neuron& neuron, float x, const std::string& label) {
  return neuron.learn(asConstView(std::vector{x, 1.0F}), Texts{label});
}

Neuron knowing(const Texts& labels, const char* input = "table") {
  Neuron neuron(settingsFrom({.inputSize = 2, .input = input}));
  for (float x = -1; const std::string& label : labels) teach(neuron, x += 3, label);
  return neuron;
}

TEST(LabelForms, AreOneClassThatIsSpelledAsItFirstCame) {
  const std::vector<float> point{2, 1};
  // Hangul, and accents in either order.
  for (const auto& [first, later] :
       std::vector<std::pair<std::string, std::string>>{{kWhole, kSplit},
                                                        {kSplit, kWhole},
                                                        {"\uD55C", "\u1112\u1161\u11AB"},
                                                        {"e\u0323\u0302", "e\u0302\u0323"}}) {
    for (const char* input : {"table", "embeddings", "features"}) {
      Neuron neuron = knowing({first, "tea"}, input);
      EXPECT_THAT(teach(neuron, 2.5, later).notes, ElementsAre());
      neuron.merge(knowing({later}, input));
      EXPECT_THAT(neuron.labels(), ElementsAre(first, "tea"));
      EXPECT_EQ(neuron.countCorrect(asConstView(point), Texts{later}), 1);
      neuron.forgetLabel(later);
      EXPECT_THAT(neuron.labels(), ElementsAre("tea"));
    }
  }
}

TEST(LabelForms, AreOneForRenamingAndWeighing) {
  Neuron neuron = knowing({kWhole, "tea"});
  neuron.setClassWeight(kSplit + std::string("=0"));
  EXPECT_THAT(neuron.classify(asConstView(std::vector{2.5F, 1.0F})), ElementsAre(1));
  EXPECT_REFUSED(neuron.renameLabel("tea", kSplit), "already has a label");
  neuron.renameLabel(kSplit, kSplit);
  EXPECT_THAT(neuron.labels(), ElementsAre(kSplit, "tea"));
  neuron.renameLabel(kWhole, "coffee");
  teach(neuron, 9, kWhole);
  EXPECT_THAT(neuron.labels(), ElementsAre("coffee", "tea", kWhole));
}

/// Release 0.1.0 learned (2, 1) as the one form, (5, 1) as the other, and (8, 1) as "tea".
TEST(LabelForms, StayApartIfAReleasedFileHasBoth) {
  Neuron neuron = loadNeuron(ATLAS_FIXTURES "/cells/v2-label-forms.atlas");
  neuron.forgetLabel("tea");
  neuron = Neuron::load(neuron.save());
  EXPECT_EQ(neuron.countCorrect(asConstView(std::vector{2.0F, 1.0F}), Texts{kWhole}), 1);
  EXPECT_EQ(neuron.countCorrect(asConstView(std::vector{5.0F, 1.0F}), Texts{kSplit}), 1);
  for (const char* form : {kWhole, kSplit, "tea"}) {
    Neuron both = neuron.blank();
    teach(both, 11, form);
    both.merge(neuron);
    EXPECT_THAT(both.labels(), testing::IsSupersetOf({kWhole, kSplit}));
    EXPECT_EQ(both.labels().size(), form[0] == 't' ? 3 : 2);
  }
  neuron.joinLabels(kSplit, kWhole);
  EXPECT_THAT(neuron.labels(), ElementsAre(kWhole));
}

TEST(LabelForms, CapitalsAndAFullStopKeepLabelsApartWithANote) {
  Neuron neuron = knowing({kWhole, "a"});
  EXPECT_THAT(teach(neuron, 7, "CAF\u00C9").notes,
              ElementsAre("\"CAF\u00C9\" and \"caf\u00E9\" are different labels"));
  EXPECT_THAT(teach(neuron, 8, "CAF\u00C9").notes, ElementsAre());
  EXPECT_THAT(teach(neuron, 9, "A").notes, ElementsAre());
  EXPECT_THAT(teach(neuron, 10, "cafe").notes, ElementsAre());
  EXPECT_THAT(neuron.learn(Table{{"", ""}, {{11, 1}, {12, 1}}}, Texts{"Ltd", "Ltd."}).notes,
              ElementsAre(R"("Ltd." and "Ltd" are different labels)"));
  EXPECT_EQ(neuron.labels().size(), 7);
}

}  // namespace
}  // namespace atlas::label_forms
