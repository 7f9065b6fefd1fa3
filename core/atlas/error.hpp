#pragma once

#include <sstream>
#include <stdexcept>

namespace atlas {

/// Bad input. The message is one line that names the cause, and the call changed nothing.
class Error : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

/// Throws an `Error` whose message is the parts, one after the other.
template <typename... Parts>
[[noreturn]] void fail(const Parts&... parts) {
  std::ostringstream message;
  (message << ... << parts);
  throw Error(message.str());
}

}  // namespace atlas
