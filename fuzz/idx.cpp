#include "atlas/readers/idx.hpp"

#include "read.hpp"

extern "C" int LLVMFuzzerTestOneInput(const char* data, size_t size) {
  using namespace atlas::fuzz;
  if (size == 0 || (data[0] != 0 && data[0] != '\x1F')) return -1;  // Plain or gzipped.
  readEveryWay({data, size});
  const std::string file = fileWith({data, size});
  mayRefuse([&] { atlas::readIdx(file, file); });
  return 0;
}
