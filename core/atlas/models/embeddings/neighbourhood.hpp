#pragma once

#include "atlas/models/embeddings/class_index.hpp"

namespace atlas::embeddings {

/// How many examples become a row's neighbours, and how far to look for them.
struct Reach {
  size_t neighbours;
  size_t classes;  ///< The most promising contenders. The broadest class is always searched.
};

/// The classes that might be a row's, and their examples that are most like it.
struct Neighbourhood {
  struct Neighbour {
    ShortRow row;
    size_t contender;  ///< The place of its class among `contenders`.
    float weight;      ///< In usual examples.
  };
  /// The examples of one entry that has been searched.
  struct Searched {
    const EmbeddingEntry* part;
    size_t contender;
    size_t first;  ///< In `cosines`.
  };
  /// A class that keeps this very row.
  struct Lesson {
    Label label;
    double weight;  ///< In usual examples.
    uint64_t turn;
  };

  std::vector<Lesson> lessons(const ClassIndex& index) const;

  ShortRow row;
  std::vector<float> meanProducts;  ///< The row's, with each class's mean.
  std::vector<Label> contenders;
  std::vector<Searched> searched{};
  std::vector<float> cosines{};
  std::vector<Neighbour> neighbours{};
  bool cutShort = false;  ///< A few neighbours made the answer plain.
};

/// With their contenders, but no neighbours yet.
std::vector<Neighbourhood> neighbourhoodsOf(const ClassIndex& index, std::span<const ShortRow> rows,
                                            bool exhaustive);
/// Gives each its neighbours. A class's examples are read once for all rows, which changes no
/// result. A second call with a wider reach builds on the first.
void findNeighbours(const ClassIndex& index, std::span<Neighbourhood* const> all, Reach reach);

}  // namespace atlas::embeddings
