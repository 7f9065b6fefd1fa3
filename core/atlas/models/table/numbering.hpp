#pragma once

#include <cstdint>
#include <optional>
#include <vector>

namespace atlas {

/// Numbers distinct keys from 0, in the order in which they first come. Every cell of a table
/// passes through one, which `std::unordered_map` makes several times slower.
class Numbering {
 public:
  size_t size() const { return keys_.size(); }

  size_t add(uint32_t key) {
    const size_t slot = slotOf(key);
    if (slots_[slot] != 0) return slots_[slot] - 1;
    keys_.push_back(key);
    slots_[slot] = size();
    if (4 * size() > slots_.size()) {
      slots_.assign(4 * slots_.size(), 0);
      for (uint32_t i = 0; i < size(); ++i) slots_[slotOf(keys_[i])] = i + 1;
    }
    return size() - 1;
  }

  std::optional<size_t> find(uint32_t key) const {
    const uint32_t found = slots_[slotOf(key)];
    return found == 0 ? std::nullopt : std::optional<size_t>(found - 1);
  }

 private:
  /// The key's slot, or the empty one that it would get.
  size_t slotOf(uint32_t key) const {
    const size_t mask = slots_.size() - 1;
    size_t slot = (key * uint64_t{0x9E3779B97F4A7C15U} >> 32U) & mask;
    while (slots_[slot] != 0 && keys_[slots_[slot] - 1] != key) slot = (slot + 1) & mask;
    return slot;
  }

  std::vector<uint32_t> keys_;
  std::vector<uint32_t> slots_ = std::vector<uint32_t>(64);  ///< A key's number + 1, or 0.
};

}  // namespace atlas
