#include "read.hpp"

extern "C" int LLVMFuzzerTestOneInput(const char* data, size_t size) {
  atlas::fuzz::readEveryWay({data, size});
  return 0;
}
