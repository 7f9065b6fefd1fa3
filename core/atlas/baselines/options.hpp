#pragma once

#include <map>
#include <span>
#include <string>
#include <string_view>

#include "atlas/names.hpp"

namespace atlas {

/// In the order of `PageChoice`.
constexpr const char* kPageChoices = "found|given|known|single|merged";

struct OptionInfo {
  std::string_view name;
  /// The words it takes, as "one|other", or "N" for a count, or "X" for any number.
  std::string values;
  std::string_view help;
};

std::span<const OptionInfo> methodOptionInfos();

/// A method's options as text, which is how the command line and JavaScript both pass them.
class MethodOptions {
 public:
  /// Fails unless the option exists and takes this value.
  void set(const std::string& name, const std::string& value);
  const std::map<std::string, std::string>& all() const { return values_; }

  size_t count(const std::string& name, size_t fallback, size_t least = 0) const;
  float number(const std::string& name, float fallback) const;
  std::string word(const std::string& name, const std::string& fallback = "") const;

 private:
  std::map<std::string, std::string> values_;
};

}  // namespace atlas
