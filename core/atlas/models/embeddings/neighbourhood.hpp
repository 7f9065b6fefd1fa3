#pragma once

#include "atlas/models/embeddings/class_index.hpp"

namespace atlas::embeddings {

/// The classes that might be a row's, and their examples that are most like it.
struct Neighbourhood {
  struct Neighbour {
    ShortRow row;
    size_t contender;  ///< The place of its class among `contenders`.
    float weight;      ///< In usual examples.
  };
  /// A class that keeps this very row.
  struct Lesson {
    Label label;
    double weight;  ///< In usual examples.
    uint64_t turn;
  };

  Neighbourhood(const ClassIndex& index, ShortRow row);

  std::vector<float> meanProducts;  ///< The row's, with each class's mean.
  std::vector<Label> contenders;
  std::vector<Neighbour> neighbours;
  std::vector<Lesson> lessons;
};

}  // namespace atlas::embeddings
