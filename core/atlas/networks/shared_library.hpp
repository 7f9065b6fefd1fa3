#pragma once

#include <dlfcn.h>

#include <cstdlib>
#include <initializer_list>

#include "atlas/error.hpp"

namespace atlas {

/// The library whose path is in that variable of the environment, or else the first of these files
/// that loads. Throws, and says what to install, if there is none. It is never unloaded.
inline void* openSharedLibrary(const char* called, const char* variable,
                               std::initializer_list<const char*> files) {
  if (const char* chosen = std::getenv(variable); chosen != nullptr && *chosen != 0) {
    if (void* library = dlopen(chosen, RTLD_NOW)) return library;
    fail(variable, " must be the path of ", called, "'s library: ", dlerror());
  }
  for (const char* file : files) {
    if (void* library = *file != 0 ? dlopen(file, RTLD_NOW) : nullptr) return library;
  }
  fail("this input needs ", called, ": pip install \"atlas-neuron[embedders]\", or install it ",
       "and give its library's path in ", variable);
}

}  // namespace atlas
