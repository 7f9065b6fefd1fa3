// Runs every check of laws.cpp on every kind of input, with and without `follow`.
//
// A test's name is like `table_follow_law1_correctionsTake`, so `--gtest_filter='*/table_*'` runs
// one kind. Each prints what it measured. ATLAS_CONTRACT_SEED=N draws other examples, to see
// whether a result has a margin.
#include <gtest/gtest.h>

#include <cctype>
#include <cstdlib>
#include <iostream>

#include "atlas/neuron/input_kinds.hpp"
#include "trial.hpp"

namespace atlas::contract {
namespace {

/// No model of the library may fail a check. Only the manual's example is built with such a list.
const std::initializer_list<std::string_view> kExampleFailures{
#if __has_include("means_failures.inc")
#include "means_failures.inc"
#endif
};

struct Case {
  std::string_view kind;
  bool follow = false;
  Check check;

  std::string name() const {
    std::string text(kind);
    std::ranges::replace_if(text, [](unsigned char c) { return std::isalnum(c) == 0; }, '_');
    return text + (follow ? "_follow" : "_plain") + "_law" + std::to_string(check.law) + "_" +
           std::string(check.name);
  }
  friend void PrintTo(const Case& each, std::ostream* out) { *out << each.name(); }
};

std::vector<Case> allCases() {
  std::vector<Case> cases;
  for (const auto& kind : inputKinds()) {
    if (takesItems(kind.name)) continue;  // Past their embedder, they are embeddings.
    for (const bool follow : {false, true}) {
      for (const Check& check : checks()) {
        if (check.onlyKind.empty() || check.onlyKind == kind.name)
          cases.push_back({kind.name, follow, check});
      }
    }
  }
  return cases;
}

uint64_t chosenSeed() {
  const char* text = std::getenv("ATLAS_CONTRACT_SEED");
  return text != nullptr ? std::stoull(text) : 0;
}

class Contract : public testing::TestWithParam<Case> {};

TEST_P(Contract, Holds) {
  const Case& tested = GetParam();
  Trial trial(tested.kind, tested.follow, chosenSeed());
  try {
    tested.check.run(trial);
  } catch (const Error& error) {
    trial.require(std::string("it refused: ") + error.what(), false);
  }
  std::cout << trial.report();
  ASSERT_FALSE(trial.report().empty()) << "The check measured nothing.";

  if (std::ranges::count(kExampleFailures, tested.name()) == 0) {
    EXPECT_TRUE(trial.passed()) << "Law " << tested.check.law << " is broken.";
  } else {
    EXPECT_FALSE(trial.passed()) << "It passes now: take it off the manual's list.";
  }
}

INSTANTIATE_TEST_SUITE_P(Laws, Contract, testing::ValuesIn(allCases()),
                         testing::PrintToStringParamName());

TEST(ExampleFailures, EachNamesATest) {
  std::vector<std::string> names;
  for (const Case& each : allCases()) names.push_back(each.name());
  for (const std::string_view name : kExampleFailures)
    EXPECT_EQ(std::ranges::count(names, name), 1) << name;
}

}  // namespace
}  // namespace atlas::contract
