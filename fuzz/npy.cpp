#include "read.hpp"

extern "C" int LLVMFuzzerTestOneInput(const char* data, size_t size) {
  if (!std::string_view(data, size).starts_with("\x93NUMPY")) return -1;
  atlas::fuzz::readEveryWay({data, size});
  return 0;
}
