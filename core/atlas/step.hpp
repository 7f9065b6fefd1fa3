// What one call of learning did.
#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

namespace atlas {

/// Ordered by importance: when steps are combined, a return or a fork wins.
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
  float threshold = 0;    ///< Less is unfamiliar. 0 while the page has too few examples to tell.
  Event event = Event::learned;
  bool full = false;     ///< The stream called for a new page, and the budget had no room.
  size_t discarded = 0;  ///< Examples that were not learned and never will be. Only in `paper`.
  /// Rows of a table that the budget had no room for, though the rest may not give their labels.
  size_t lostCorrections = 0;
  /// Labels whose new examples contradict what the neuron knew: a sign that it needs `follow`.
  /// With that option it stays empty.
  std::vector<std::string> contradicted{};
  /// For the user: labels that look like slips, and a table's cells that do or were left out.
  std::vector<std::string> notes{};

  void contradict(const std::string& label) {
    if (std::ranges::count(contradicted, label) == 0) contradicted.push_back(label);
  }

  /// This step and a later one as one, with the figures of the more important event.
  Step then(const Step& later) const {
    Step both = event > Event::unfamiliar && event > later.event ? *this : later;
    both.page = later.page;
    both.full = full || later.full;
    both.discarded = discarded + later.discarded;
    both.lostCorrections = lostCorrections + later.lostCorrections;
    both.contradicted = contradicted;
    for (const std::string& label : later.contradicted) both.contradict(label);
    both.notes = notes;
    both.notes.insert(both.notes.end(), later.notes.begin(), later.notes.end());
    return both;
  }
};

}  // namespace atlas
