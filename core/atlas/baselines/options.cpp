#include "atlas/baselines/options.hpp"

#include "atlas/baselines/methods.hpp"

namespace atlas {

std::span<const OptionInfo> methodOptionInfos() {
  static const std::vector<OptionInfo> kInfos = [] {
    using enum OptionInfo::Type;
    constexpr uint64_t kMost = 1'000'000'000;
    std::vector<OptionInfo> infos{
        {"pages",
         "Worlds are found, given in training, or known in tests too; or share a single page; or "
         "each has a neuron, merged at the end",
         text,
         {.words = kPageChoices}},
        {"exhaustive", "Score every page and class, with no shortcut", flag, {}},
        {"buffer", "Images in the replay buffer", count, {1, kMost}},
        {"replay-batch", "Images in one draw from the buffer", count, {1, kMost}},
        {"rate", "Learning rate", number, {0, kMost}},
        {"alpha", "Weight of the extra loss or penalty", number, {0, kMost}},
        {"beta", "Weight of the replayed labels", number, {0, kMost}},
        {"shrinkage", "Added to each variance, as a share of their mean", number, {0, kMost}},
    };
    for (const OptionInfo& option : neuronOptions()) {
      const auto takes = [&](const Method& method) { return lists(method.options, option.name); };
      // LDA takes more directions than a neuron, which checks its own limits when it is made.
      if (std::ranges::any_of(methods(), takes)) infos.emplace_back(option).limits.most = kMost;
    }
    return infos;
  }();
  return kInfos;
}

void MethodOptions::set(const std::string& name, const std::string& text) {
  const std::span infos = methodOptionInfos();
  const auto info = std::ranges::find(infos, name, &OptionInfo::name);
  if (info == infos.end()) fail("unknown option '", name, "'; expected one of ", namesOf(infos));
  values_[name] = info->parse(text);
}

}  // namespace atlas
