// What pictures and sounds share: each example is a file of its own.
#pragma once

#include "atlas/error.hpp"
#include "atlas/readers/class_folders.hpp"

namespace atlas {

/// Reads the files some at a time, on all threads. It shuffles the files themselves, and so needs
/// no buffer.
class FileSource : public DataSource {
 public:
  double share() const override {
    return static_cast<double>(done_) / static_cast<double>(listing_.items.size());
  }
  std::vector<std::string> notes() const override;
  std::optional<Datum> next() override;

 protected:
  /// `formats` are those that it reads, as "PNG or JPEG".
  FileSource(Listing listing, std::string formats, const ReadOptions& options);

  /// Gives the example its row, or else its flaw. Threads call it at once.
  virtual void read(Datum& example) const = 0;

  /// For a file that is open already, since it may be a pipe.
  Datum& onlyExample();
  /// The error's message, without the example's name.
  static std::string causeOf(const Error& error, const Datum& example);

 private:
  Listing listing_;
  std::string formats_;
  size_t read_ = 0;
  size_t done_ = 0;
};

}  // namespace atlas
