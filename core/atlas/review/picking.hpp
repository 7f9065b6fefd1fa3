// Which rows of a pile are most worth labelling.
#pragma once

#include "atlas/input/encoder.hpp"
#include "atlas/model/answer.hpp"

namespace atlas {

/// How much a label for the row might teach: more than 0. The answer ranks two classes, if the
/// neuron has as many.
float worthOf(const Answer& answer);

/// A pile, and what the neuron makes of it.
struct Pile {
  const Encoder& encoder;
  bool cells;  ///< Whether the rows are a table's.
  ConstView inputs;
  size_t classes = 0;         ///< That the neuron answers with.
  std::vector<float> worths;  ///< Of each row. Empty if it cannot answer yet.
};

/// It draws candidates by their worth, clusters them by k-means, and takes the row at the heart of
/// each cluster, the largest first. So the rows are doubtful, typical and unlike each other. It
/// takes no empty row and no row twice, so there may be fewer than `count`.
Rows pickFrom(const Pile& pile, size_t count, uint64_t seed);

}  // namespace atlas
