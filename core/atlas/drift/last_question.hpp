#pragma once

#include <cstring>
#include <memory>
#include <mutex>

#include "atlas/drift/experts.hpp"

namespace atlas {

/// What was worked out for the last row that was asked about alone. A stream teaches that row next,
/// and would work out the same again. Several threads may use it at once.
class LastQuestion {
 public:
  struct Work {
    std::vector<float> row;
    Opinion opinion;  ///< The active concept's.
    Experts::Reading reading;
  };

  void keep(std::shared_ptr<const Work> work) {
    const std::scoped_lock lock(using_);
    work_.swap(work);
  }
  /// Null unless it was for that row, and over that many labels.
  std::shared_ptr<const Work> find(ConstRow row, size_t classes) {
    const std::scoped_lock lock(using_);
    const bool same = work_ && work_->opinion.size() == classes &&
                      work_->row.size() == row.size() &&
                      std::memcmp(work_->row.data(), row.data(), row.size_bytes()) == 0;
    return same ? work_ : nullptr;
  }

 private:
  std::mutex using_;
  std::shared_ptr<const Work> work_;
};

}  // namespace atlas
