// The loader of locks models, with its hierarchy. Whatever loads must also parse and load again.
#include "atlas/locks/parse.hpp"
#include "read.hpp"
#include "sealed.hpp"

extern "C" int LLVMFuzzerTestOneInput(const uint8_t* data, size_t size) {
  using namespace atlas;
  if (size < 25) return -1;
  fuzz::mayRefuse([&] {
    locks::Machine machine = locks::Machine::load(fuzz::sealed({data, data + size}));
    locks::Machine::load(machine.save());
    const size_t side = machine.settings().side;
    locks::Pass pass;
    const locks::Parse parsed = locks::parse(machine, locks::Sight(locks::Glimpse(side)), 1, pass);
    locks::treeOf(parsed.maps, side);
    for (const Matrix& field : parsed.column) fuzz::require(allWithin(field[0], 1.01F));
  });
  return 0;
}
