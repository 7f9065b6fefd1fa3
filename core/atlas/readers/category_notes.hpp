#pragma once

#include <map>
#include <string>

#include "atlas/input/table_columns.hpp"

namespace atlas {

/// Watches the texts of one column for categories that were hardly meant as such. They are taken
/// as they are written, since "Aa" and "AA" may well differ, so the user is told.
class CategoryNotes {
 public:
  void add(const std::string& text);
  /// Empty if all is well. `known` is the column as the neuron had it before this file.
  std::string note(const TableColumn& known, bool learning) const;

 private:
  std::map<std::string, uint64_t> counts_;  ///< Of the first few hundred texts.
  uint64_t cells_ = 0;
};

}  // namespace atlas
