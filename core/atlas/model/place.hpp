#pragma once

#include <compare>
#include <functional>
#include <optional>

#include "atlas/format/reader.hpp"
#include "atlas/format/writer.hpp"
#include "atlas/limits.hpp"
#include "atlas/model/model.hpp"

namespace atlas {

/// Where an entry is. What a model keeps beside its pages goes by this.
struct Place {
  static constexpr uint32_t kLabelsInPlace = 1U << 16U;

  size_t page = 0;
  Label label = 0;

  auto operator<=>(const Place&) const = default;

  void write(Writer& out) const {
    static_assert(kMostPages <= kLabelsInPlace && kMostLabels <= kLabelsInPlace);
    out.u32(page * kLabelsInPlace + label);
  }
  /// Throws unless the model has an entry there.
  static Place read(Reader& in, const Model& model) {
    const uint32_t both = in.u32();
    const Place place{both / kLabelsInPlace, both % kLabelsInPlace};
    Reader::require(place.page < model.pages() && model.entry(place.page, place.label) != nullptr);
    return place;
  }
};

/// Where an edit has put each entry, or nothing if it has been forgotten.
using Moves = std::function<std::optional<Place>(Place)>;

/// Of all its entries, in rising order.
inline std::vector<Place> placesIn(const Model& model) {
  std::vector<Place> places;
  for (size_t page = 0; page < model.pages(); ++page) {
    for (const Label label : model.labelsOn(page)) places.push_back({page, label});
  }
  return places;
}

}  // namespace atlas
