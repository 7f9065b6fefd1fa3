#include "atlas/readers/idx.hpp"

#include "atlas/readers/cifar.hpp"
#include "read.hpp"

extern "C" int LLVMFuzzerTestOneInput(const char* data, size_t size) {
  using namespace atlas::fuzz;
  if (size == 0 || (data[0] != 0 && data[0] != '\x1F')) return -1;  // Plain or gzipped.
  readEveryWay({data, size});
  const std::string file = fileWith({data, size});
  mayRefuse([&] { atlas::readIdx(file, file); });
  // The same bytes, as one image of either CIFAR.
  std::string record(data + 1, size - 1);
  record.resize(3073 + size % 2);
  mayRefuse([&] { atlas::readCifar(fileWith(record), size % 3 == 0 ? 10 : 0); });
  return 0;
}
