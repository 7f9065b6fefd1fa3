#pragma once

#include <map>

#include "atlas/names.hpp"
#include "atlas/neuron/options.hpp"

namespace atlas {

/// In the order of `PageChoice`.
constexpr const char* kPageChoices = "found|given|known|single|merged";

std::span<const OptionInfo> methodOptionInfos();

/// The options that a method was given.
class MethodOptions {
 public:
  /// From text, as the command line and JavaScript pass it. Fails unless the option takes it.
  void set(const std::string& name, const std::string& text);
  const std::map<std::string, OptionValue>& all() const { return values_; }

  size_t count(const std::string& name, size_t usual) const { return get<uint64_t>(name, usual); }
  template <typename T>
  T get(const std::string& name, const T& usual = {}) const {
    return values_.contains(name) ? std::get<T>(values_.at(name)) : usual;
  }

 private:
  std::map<std::string, OptionValue> values_;
};

}  // namespace atlas
