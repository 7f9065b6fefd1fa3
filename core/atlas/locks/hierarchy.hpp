// Which parts make which wholes. Levels count from the finest.
#pragma once

#include <array>
#include <map>
#include <string>
#include <vector>

#include "atlas/format/reader.hpp"
#include "atlas/format/writer.hpp"

namespace atlas::locks {

/// A pixel that neither teaches nor counts.
constexpr uint8_t kIgnored = 255;

/// A hierarchy as people write it, not yet checked. docs/locks.md describes its JSON.
struct Outline {
  template <typename Member>
  using Level = std::vector<std::pair<std::string, std::vector<Member>>>;

  Level<uint16_t> finest;                  ///< Each class with its ids in a segmentation.
  std::vector<Level<std::string>> wholes;  ///< Each class with its parts on the level below.
  std::vector<uint16_t> ignore;
  /// These name classes of the finest level.
  std::vector<std::pair<std::string, std::string>> mirror;
  std::vector<std::string> background;
  std::vector<std::string> recolour;
};

class Hierarchy {
 public:
  /// Throws unless it is a tree.
  explicit Hierarchy(const Outline& outline);
  /// The paper's five levels of a face, with the ids of Face Synthetics.
  static Hierarchy faces();

  struct Class {
    std::string name;
    uint8_t whole = 0;  ///< On the level above.
    std::array<uint8_t, 3> colour{};
  };
  /// What augmentation may do to a class of the finest level.
  struct Freedom {
    uint8_t mirrored = 0;
    bool background = false;
    bool recolour = false;
  };

  size_t levels() const { return levels_.size(); }
  const std::vector<Class>& operator[](size_t level) const { return levels_[level]; }
  const std::vector<Freedom>& freedoms() const { return freedoms_; }
  /// A class of the finest level or `kIgnored`. Throws for an id that it lacks.
  uint8_t classOf(uint16_t id) const;
  /// What each class of `level` is in a mirror.
  std::vector<uint8_t> mirrored(size_t level) const;
  /// The classes on `level` of pixels with these finest classes.
  std::vector<uint8_t> lifted(std::vector<uint8_t> finest, size_t level) const;
  /// The class on `level` that each finest class is a part of.
  std::vector<uint8_t> wholesOn(size_t level) const;

  void write(Writer& out) const;
  static Hierarchy read(Reader& in);

 private:
  void addClass(const std::string& name);
  void addId(uint16_t id, uint8_t finest);
  void addWholes(const Outline::Level<std::string>& wholes);
  uint8_t find(size_t level, const std::string& name) const;

  Outline outline_;
  std::vector<std::vector<Class>> levels_;
  std::vector<Freedom> freedoms_;
  std::map<uint16_t, uint8_t> ids_;
};

}  // namespace atlas::locks
