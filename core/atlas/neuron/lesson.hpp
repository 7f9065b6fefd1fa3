// What a fork rule hands on, and what it reports.
#pragma once

#include <functional>
#include <string_view>
#include <vector>

#include "atlas/neuron/batch.hpp"
#include "atlas/neuron/landmarks.hpp"

namespace atlas {

/// Examples whose page has been decided.
struct Lesson {
  size_t page = 0;
  Batch batch;
  /// Each row's nearest landmark in its own class, if deciding found it: k-means needs the same.
  std::vector<Nearest> own;

  Lesson select(std::span<const size_t> rows) const {
    return {page, batch.select(rows), pick(own, rows)};
  }
};

using Teach = std::function<void(const Lesson&)>;

/// In rising order of news.
enum class Event : uint8_t { learned, unfamiliar, returned, forked };

constexpr std::string_view nameOf(Event event) {
  switch (event) {
    case Event::unfamiliar:
      return "unfamiliar";
    case Event::returned:
      return "returned";
    case Event::forked:
      return "forked";
    default:
      return "learned";
  }
}

struct Step {
  size_t page = 0;        ///< The page that is now open.
  float familiarity = 0;  ///< How well the latest examples fitted the page they were tried on.
  float threshold = 0;    ///< Less is unfamiliar. 0 while the page has no usual yet.
  Event event = Event::learned;
  bool full = false;  ///< The stream called for a new page, and the budget had no room.

  /// This step and a later one as one: the figures are those behind the bigger news.
  Step then(const Step& later) const {
    Step both = event > Event::unfamiliar && event > later.event ? *this : later;
    both.page = later.page;
    both.full = full || later.full;
    return both;
  }
};

}  // namespace atlas
