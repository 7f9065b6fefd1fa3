#pragma once

#include <concepts>
#include <memory>
#include <utility>

namespace atlas {

/// Owns any implementation of an interface, and copies it when it is copied, as C++26's
/// `std::polymorphic` does.
template <typename Interface>
class Polymorphic {
 public:
  template <std::derived_from<Interface> Type>
  Polymorphic(Type value)
      : value_(std::make_unique<Type>(std::move(value))),
        copy_([](const Interface& from) -> std::unique_ptr<Interface> {
          return std::make_unique<Type>(static_cast<const Type&>(from));
        }) {}
  Polymorphic(const Polymorphic& other) : value_(other.copy_(*other)), copy_(other.copy_) {}
  Polymorphic(Polymorphic&&) noexcept = default;
  Polymorphic& operator=(const Polymorphic& other) {
    if (this != &other) *this = Polymorphic(other);
    return *this;
  }
  Polymorphic& operator=(Polymorphic&&) noexcept = default;
  ~Polymorphic() = default;

  const Interface& operator*() const { return *value_; }
  Interface& operator*() { return *value_; }
  const Interface* operator->() const { return value_.get(); }
  Interface* operator->() { return value_.get(); }

 private:
  std::unique_ptr<Interface> value_;
  std::unique_ptr<Interface> (*copy_)(const Interface&);
};

}  // namespace atlas
