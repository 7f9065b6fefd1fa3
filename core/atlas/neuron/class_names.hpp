#pragma once

#include <map>
#include <string>
#include <vector>

namespace atlas {

class Reader;
class Writer;

/// The lessons that classes got from their own names, by label. They are kept so that they can be
/// taken back without the embedder.
struct ClassNames {
  struct Lesson {
    std::string words;
    std::vector<float> row;
  };
  std::map<std::string, Lesson> lessons;

  void write(Writer& out) const;
  static ClassNames read(Reader& in, size_t width);
};

}  // namespace atlas
