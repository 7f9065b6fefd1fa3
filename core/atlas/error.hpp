#pragma once

#include <sstream>
#include <stdexcept>

namespace atlas {

/// Bad input. The message is one line that names the cause, and the call changed nothing.
class Error : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

/// The parts, one after the other.
template <typename... Parts>
std::string messageOf(const Parts&... parts) {
  std::ostringstream message;
  (message << ... << parts);
  return message.str();
}

template <typename... Parts>
[[noreturn]] void fail(const Parts&... parts) {
  throw Error(messageOf(parts...));
}

/// Its message is `before`, the row's number, and `after`. A caller that passes its rows in pieces
/// can so give the number among all.
class RowError : public Error {
 public:
  RowError(const char* start, size_t number, std::string end)
      : Error(messageOf(start, number, end)), before(start), row(number), after(std::move(end)) {}

  const char* before;
  size_t row;
  std::string after;
};

template <typename... Parts>
[[noreturn]] void failAtRow(size_t row, const Parts&... parts) {
  throw RowError("row ", row, messageOf(parts...));
}

}  // namespace atlas
