#pragma once

#include <memory>
#include <utility>

#include "atlas/values/lazy.hpp"

namespace atlas {

/// A value whose copies share their memory until one is edited. A neuron is made of these, so a
/// call can work on a copy of it, and pay only for the parts that it changes.
///
/// A `Cache` derived from the value lives and dies with it, and so cannot go stale.
template <typename T, typename Cache = void*>
class CopyOnWrite {
 public:
  CopyOnWrite() : CopyOnWrite(T()) {}
  explicit CopyOnWrite(T value) : node_(std::make_shared<Node>(std::move(value))) {}

  const T& operator*() const { return node_->value; }
  const T* operator->() const { return &node_->value; }

  T& edit() {
    if (node_.use_count() > 1) node_ = std::make_shared<Node>(node_->value);
    node_->cache.reset();
    return node_->value;
  }

  template <typename Make>
  const Cache& cache(const Make& make) const {
    return node_->cache.get(make);
  }

  /// True if one is a copy of the other, and neither has been edited since.
  bool sharesWith(const CopyOnWrite& other) const { return node_ == other.node_; }

 private:
  struct Node {
    explicit Node(T first) : value(std::move(first)) {}

    T value;
    Lazy<Cache> cache;
  };

  std::shared_ptr<Node> node_;
};

}  // namespace atlas
