#include "atlas/readers/decode.hpp"

#include <algorithm>
#include <array>

#include "atlas/error.hpp"
#include "atlas/readers/cells.hpp"

namespace atlas {
namespace {

using namespace std::string_view_literals;

bool hasAt(std::string_view start, size_t at, std::string_view signature) {
  return start.size() >= at && start.substr(at).starts_with(signature);
}

bool isPng(std::string_view start) { return start.starts_with("\x89PNG"); }
bool isJpeg(std::string_view start) { return start.starts_with("\xFF\xD8\xFF"); }
bool isWebp(std::string_view start) { return start.starts_with("RIFF") && hasAt(start, 8, "WEBP"); }

/// A file of ISO boxes lists its brands in the first one.
std::string_view kindOfBoxes(std::string_view start) {
  const auto names = [start](std::string_view brand) { return start.find(brand) < 64; };
  if (names("avif") || names("avis")) return "an AVIF picture";
  if (names("ftyphe") || names("mif1") || names("msf1")) return "a HEIC picture";
  return names("crx ") ? "a camera's raw picture" : "a video or a recording";
}

/// What follows any byte-order mark and white space, if that is a tag.
std::string_view kindOfMarkup(std::string_view start) {
  start.remove_prefix(std::min(start.find_first_not_of("\xEF\xBB\xBF \t\r\n"), start.size()));
  const std::string text = lowerCase(std::string(start));
  if (text.starts_with("<!doctype html") || text.starts_with("<html")) return "a web page";
  const bool prolog = text.starts_with("<?xml") || text.starts_with("<!");
  const bool svg = text.starts_with("<svg") || (prolog && text.find("<svg") != std::string::npos);
  return svg ? "an SVG drawing" : "";
}

}  // namespace

bool isPicture(std::string_view start) { return isPng(start) || isJpeg(start) || isWebp(start); }

bool namedAsPicture(const std::filesystem::path& file) {
  const std::string ending = lowerCase(file.extension().string());
  return ending == ".png" || ending == ".jpg" || ending == ".jpeg" || ending == ".webp";
}

std::string_view unreadKind(std::string_view start) {
  // Each is long or odd enough that no table's first line starts with it.
  constexpr auto kSignatures = std::to_array<std::pair<std::string_view, std::string_view>>({
      {"GIF87a", "a GIF picture"},
      {"GIF89a", "a GIF picture"},
      {"II*\0"sv, "a TIFF picture"},
      {"MM\0*"sv, "a TIFF picture"},
      {"II+\0"sv, "a TIFF picture"},
      {"MM\0+"sv, "a TIFF picture"},
      {"%PDF-", "a PDF document"},
      {"%!PS", "a PostScript document"},
      {"8BPS\0"sv, "a Photoshop document"},
      {"gimp xcf ", "a GIMP document"},
      {"\xFF\x0A", "a JPEG XL picture"},
      {"\0\0\0\x0CJXL "sv, "a JPEG XL picture"},
      {"\0\0\0\x0CjP  "sv, "a JPEG 2000 picture"},
      {"\xFF\x4F\xFF\x51", "a JPEG 2000 picture"},
      {"II\xBC\x01", "a JPEG XR picture"},
      {"qoif\0"sv, "a QOI picture"},
      {"v/1\x01", "an OpenEXR picture"},
      {"#?RADIANCE", "a Radiance picture"},
      {"\x1A\x45\xDF\xA3", "a video or a recording"},
  });
  for (const auto& [signature, kind] : kSignatures) {
    if (start.starts_with(signature)) return kind;
  }
  if (start.starts_with("BM") && hasAt(start, 6, "\0\0\0\0"sv)) return "a BMP picture";
  if (hasAt(start, 4, "ftyp") && start.front() == 0) return kindOfBoxes(start);
  if (hasAt(start, 128, "DICM\2\0"sv)) return "a DICOM picture";
  return kindOfMarkup(start);
}

void refuseUnreadKind(std::string_view start) {
  const std::string_view kind = unreadKind(start);
  if (!kind.empty()) fail("is ", kind, ", expected a PNG, JPEG or WebP picture");
}

Picture decodePicture(std::span<const uint8_t> file) {
  const std::string_view start(reinterpret_cast<const char*>(file.data()),
                               std::min(file.size(), kSignatureBytes));
  if (isPng(start)) return decodePng(file);
  if (isJpeg(start)) return decodeJpeg(file);
  if (isWebp(start)) return decodeWebp(file);
  refuseUnreadKind(start);
  // These signatures may start a table or a CIFAR batch, so they count only for a picture.
  if (start.starts_with("\0\0\1\0"sv))
    fail("is a Windows icon, expected a PNG, JPEG or WebP picture");
  if (start.size() > 2 && start[0] == 'P' && start[1] >= '1' && start[1] <= '7' &&
      start[2] <= ' ') {
    fail("is a Netpbm picture, expected a PNG, JPEG or WebP picture");
  }
  fail(file.empty() ? "is empty" : "is not a PNG, JPEG or WebP picture");
}

}  // namespace atlas
