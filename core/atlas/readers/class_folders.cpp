#include "atlas/readers/class_folders.hpp"

#include <algorithm>
#include <set>

#include "atlas/files/files.hpp"
#include "atlas/names.hpp"
#include "atlas/readers/cells.hpp"
#include "atlas/readers/decode.hpp"

namespace atlas {
namespace {

namespace fs = std::filesystem;

/// What operating systems leave in folders.
bool isLitter(const fs::path& path) {
  const std::string name = lowerCase(path.filename().string());
  return name.starts_with('.') || lists("__macosx|thumbs.db|desktop.ini|@eadir", name);
}

std::vector<fs::path> entriesOf(const fs::path& folder) {
  std::error_code error;
  std::vector<fs::path> entries(fs::directory_iterator(folder, error), {});
  if (error) throw FileError(folder, error.value());
  std::erase_if(entries, isLitter);
  std::ranges::sort(entries);
  return entries;
}

void addToListing(const fs::path& path, const JudgeFile& judge, Listing& listing) {
  if (fs::is_directory(path)) {
    // A link may lead in a circle.
    for (const fs::path& entry : entriesOf(path)) {
      fs::is_symlink(entry) && fs::is_directory(entry) ? listing.others.push_back(entry)
                                                       : addToListing(entry, judge, listing);
    }
    return;
  }
  const Bytes start = fs::is_regular_file(path) ? readBytes(path, kSignatureBytes) : Bytes();
  if (std::optional<std::string> flaw = judge(path, std::string(start.begin(), start.end()))) {
    listing.items.push_back({{}, {}, path.string(), 0, 0, 1, std::move(*flaw)});
  } else {
    listing.others.push_back(path);
  }
}

struct ClassFolder {
  fs::path path;
  std::span<Datum> items;
};

/// `items` are all that lie under the folder, with those of one subfolder together.
void findClasses(const fs::path& folder, std::span<Datum> items,
                 std::vector<ClassFolder>& classes) {
  const auto entryOf = [&](const Datum& item) {
    return folder / *fs::path(item.file).lexically_relative(folder).begin();
  };
  const auto isOwn = [&](const Datum& item) { return entryOf(item) == item.file; };
  if (items.empty()) return;
  if (std::ranges::any_of(items, isOwn) || entryOf(items.front()) == entryOf(items.back()))
    return classes.push_back({folder, items});
  // These would put the test's items among the lessons.
  if (lists("train|training|test|testing|val|valid|validation|dev",
            lowerCase(folder.filename().string()))) {
    throw FileError(folder, "holds folders, not examples: if they are the classes, give this one");
  }
  while (!items.empty()) {
    const fs::path inner = entryOf(items.front());
    size_t count = 1;
    while (count < items.size() && entryOf(items[count]) == inner) ++count;
    findClasses(inner, items.first(count), classes);
    items = items.subspan(count);
  }
}

}  // namespace

Listing listFolder(const fs::path& folder, bool labelled, const JudgeFile& judge) {
  Listing listing;
  std::vector<std::pair<fs::path, size_t>> ends;
  for (const fs::path& entry : entriesOf(folder)) {
    labelled && !fs::is_directory(entry) ? listing.others.push_back(entry)
                                         : addToListing(entry, judge, listing);
    ends.emplace_back(entry, listing.items.size());
  }
  if (!labelled) return listing;
  std::vector<ClassFolder> classes;
  for (size_t first = 0; const auto& [entry, end] : ends) {
    findClasses(entry, std::span(listing.items).subspan(first, end - first), classes);
    first = end;
  }
  std::set<fs::path> names;
  for (const ClassFolder& each : classes) names.insert(each.path.filename());
  bool nested = false;
  for (const auto& [path, items] : classes) {
    const fs::path relative = path.lexically_relative(folder);
    nested |= relative.has_parent_path();
    const std::string label =
        (names.size() == classes.size() ? path.filename() : relative).string();
    if (!faultOfLabel(label).empty()) throw FileError(path, "its name is not UTF-8 text");
    for (Datum& item : items) item.label = label;
  }
  if (nested) listing.notes.emplace_back("classes from the inner folders");
  return listing;
}

}  // namespace atlas
