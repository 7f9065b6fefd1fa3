#pragma once
#include <cstdlib>
namespace atlas {
inline float tune(const char* name, double value) {
  const char* text = std::getenv(name);
  return static_cast<float>(text ? std::atof(text) : value);
}
}  // namespace atlas
