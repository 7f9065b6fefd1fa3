// Values across the boundary. They are always copied: growing the memory would detach a view.
#pragma once

#include <emscripten/bind.h>

#include <memory>
#include <span>
#include <string>
#include <type_traits>
#include <vector>

#include "atlas/error.hpp"
#include "atlas/math/matrix.hpp"
#include "atlas/neuron/summary.hpp"

namespace atlas::wasm {

using emscripten::val;

/// A typed array on the module's own memory, to be used at once and never kept.
template <typename T>
val viewOf(std::span<T> numbers) {
  return val(emscripten::typed_memory_view(numbers.size(), numbers.data()));
}

/// A JavaScript typed array with a copy of the numbers.
template <typename T>
val typedArray(std::span<const T> numbers) {
  return viewOf(numbers).template call<val>("slice");
}

/// An array with a Float32Array for each row.
inline val rowArrays(ConstView rows) {
  val arrays = val::array();
  for (size_t i = 0; i < rows.rows(); ++i) arrays.set(i, typedArray(rows[i]));
  return arrays;
}

/// A Float32Array of whole rows, copied into the module.
class Images {
 public:
  Images(const val& array, size_t inputSize) : inputSize_(inputSize) {
    const auto length = array["length"].as<size_t>();
    if (inputSize == 0 || length % inputSize != 0) {
      fail("images has length ", length, ", which is not a multiple of the input size ", inputSize);
    }
    rows_ = length / inputSize;
    numbers_.reshape(1, length);
    viewOf(numbers_[0]).call<void>("set", array);
  }

  operator ConstView() const { return {numbers_[0].data(), rows_, inputSize_}; }
  ConstRow numbers() const { return numbers_[0]; }

 private:
  size_t inputSize_;
  size_t rows_ = 0;
  Matrix numbers_;
};

inline val object(std::initializer_list<std::pair<const char*, val>> fields) {
  val made = val::object();
  for (const auto& [name, value] : fields) made.set(name, value);
  return made;
}

inline val weightsObject(std::span<const TermWeight> weights) {
  val byName = val::object();
  for (const auto& [name, weight] : weights) byName.set(std::string(name), weight);
  return byName;
}

inline std::vector<std::string> texts(const val& array) {
  return emscripten::vecFromJSArray<std::string>(array);
}

template <auto Function>
struct Guard;

template <typename Result, typename... Arguments, Result (*Function)(Arguments...)>
struct Guard<Function> {
  static val call(Arguments... arguments) {
    try {
      if constexpr (std::is_void_v<Result>) {
        Function(std::forward<Arguments>(arguments)...);
        return val::undefined();
      } else if constexpr (std::is_class_v<Result> && !std::is_same_v<Result, val>) {
        // JavaScript takes over the object. Embind would copy one that it got by value.
        return val(new Result(Function(std::forward<Arguments>(arguments)...)),
                   emscripten::allow_raw_pointers());
      } else {
        return val(Function(std::forward<Arguments>(arguments)...));
      }
    } catch (const std::bad_alloc&) {
      return val::global("Error").new_(val("out of memory"));
    } catch (const std::exception& error) {
      return val::global("Error").new_(std::string(error.what()));
    }
  }
};

/// The function, returning an `Error` in place of throwing, for `unwrap` in src/checks.ts to
/// throw. An exception that left the module would leave its stack pointer behind.
template <auto Function>
constexpr auto guarded = &Guard<Function>::call;

}  // namespace atlas::wasm
