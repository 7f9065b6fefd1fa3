// The files in a folder, labelled by the folders that they are in.
#pragma once

#include <functional>

#include "atlas/readers/source.hpp"

namespace atlas {

struct Listing {
  std::vector<Datum> items;  ///< Not yet read.
  std::vector<std::filesystem::path> others;
  std::vector<std::string> notes;
};

/// By a file's name and first bytes: nothing if it is no item, and else its `Datum::flaw`.
using JudgeFile =
    std::function<std::optional<std::string>(const std::filesystem::path&, std::string_view start)>;

/// A class is a folder with items of its own, and has those of its subfolders too. A folder that
/// holds nothing but several folders is a group of classes.
Listing listFolder(const std::filesystem::path& folder, bool labelled, const JudgeFile& judge);

}  // namespace atlas
