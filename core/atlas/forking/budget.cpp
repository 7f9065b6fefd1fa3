#include "atlas/forking/budget.hpp"

#include <algorithm>

namespace atlas {

std::vector<Lesson> withinBudget(const Atlas& atlas, Lesson lesson) {
  std::vector<Lesson> lessons;
  if (!atlas.mostEntries) {
    lessons.push_back(std::move(lesson));
    return lessons;
  }
  Rows kept;
  size_t added = 0;
  for (const auto& [label, rows] : rowsByLabel(lesson.batch.labels)) {
    const std::optional<size_t> home = atlas.pageWith(label);
    if (home && atlas.page(lesson.page).find(label) == nullptr && !atlas.hasRoomFor(++added)) {
      lessons.push_back({*home, lesson.batch.select(rows)});
    } else {
      kept.insert(kept.end(), rows.begin(), rows.end());
    }
  }
  std::ranges::sort(kept);
  lessons.push_back(lesson.select(kept));
  return lessons;
}

}  // namespace atlas
