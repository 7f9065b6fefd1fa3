#pragma once

#include <memory>
#include <mutex>

namespace atlas {

/// A cache: made when it is first asked for, safely from several threads at once. A copy starts
/// empty, since whatever holds the cache is copied in order to be changed.
template <typename T>
class Lazy {
 public:
  Lazy() = default;
  Lazy(const Lazy& /*other*/) {}
  Lazy& operator=(const Lazy&) = delete;
  ~Lazy() = default;

  /// If `make` throws, the cache stays empty.
  template <typename Make>
  const T& get(const Make& make) const {
    const std::scoped_lock lock(making_);
    if (!value_) value_.reset(new T(make()));
    return *value_;
  }

  /// Null if it has not been made.
  std::shared_ptr<const T> ifMade() const {
    const std::scoped_lock lock(making_);
    return value_;
  }

  void reset() { value_.reset(); }

 private:
  mutable std::mutex making_;
  mutable std::shared_ptr<const T> value_;
};

}  // namespace atlas
