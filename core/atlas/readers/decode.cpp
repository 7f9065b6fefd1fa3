#include "atlas/readers/decode.hpp"

#include "atlas/error.hpp"
#include "atlas/readers/cells.hpp"

namespace atlas {

bool isPicture(std::string_view start) {
  return start.starts_with("\x89PNG") || start.starts_with("\xFF\xD8\xFF");
}

bool namedAsPicture(const std::filesystem::path& file) {
  const std::string ending = lowerCase(file.extension().string());
  return ending == ".png" || ending == ".jpg" || ending == ".jpeg";
}

Picture decodePicture(std::span<const uint8_t> file) {
  if (!isPicture({reinterpret_cast<const char*>(file.data()), file.size()})) {
    fail(file.empty() ? "is empty" : "is not a PNG or JPEG picture");
  }
  return file.front() == 0xFF ? decodeJpeg(file) : decodePng(file);
}

}  // namespace atlas
