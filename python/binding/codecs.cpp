// The command's picture formats through Pillow, in place of readers/png.cpp, jpeg.cpp and webp.cpp.
// A wheel then needs none of their libraries.
#include <nanobind/nanobind.h>
#include <nanobind/stl/pair.h>

#include <cstring>

#include "atlas/error.hpp"
#include "atlas/readers/decode.hpp"

namespace atlas {
namespace {

namespace nb = nanobind;

/// Calls `work` with the module _codecs.py, from any thread. `failure` is said if Python raises.
template <typename Work>
auto withPillow(const std::string& failure, const Work& work) {
  const nb::gil_scoped_acquire acquire;
  try {
    return work(nb::module_::import_("atlas_neuron._codecs"));
  } catch (const nb::python_error& error) {
    if (error.matches(PyExc_MemoryError)) throw std::bad_alloc();
    // Not an Error, which would be taken for a fault of this one picture.
    if (error.matches(PyExc_ImportError)) throw std::runtime_error(nb::str(error.value()).c_str());
    fail(failure);
  }
}

/// For a Picture or a Segmentation, whose `Element`s the Python function gives.
template <typename Decoded, typename Element>
Decoded decodeWithPillow(const char* function, const char* kind, std::span<const uint8_t> file) {
  const std::string failure = messageOf("the ", kind, " file is damaged or cut short");
  return withPillow(failure, [&](const nb::module_& codecs) {
    const nb::bytes bytes(file.data(), file.size());
    const auto [width, height] = nb::cast<std::pair<size_t, size_t>>(codecs.attr("size_of")(bytes));
    checkPictureSize(width, height);
    const nb::object decoded = codecs.attr(function)(bytes);
    if (decoded.is_none())
      fail("the segmentation is in colour: save its ids as greys, or as indices of a palette");
    const auto pixels = nb::cast<nb::bytes>(decoded[0]);
    std::vector<Element> elements(pixels.size() / sizeof(Element));
    std::memcpy(elements.data(), pixels.data(), pixels.size());
    return Decoded{std::move(elements), nb::cast<size_t>(decoded[1]), nb::cast<size_t>(decoded[2])};
  });
}

}  // namespace

Picture decodePng(std::span<const uint8_t> file) {
  return decodeWithPillow<Picture, uint8_t>("decode_picture", "PNG", file);
}

Picture decodeJpeg(std::span<const uint8_t> file) {
  return decodeWithPillow<Picture, uint8_t>("decode_picture", "JPEG", file);
}

Picture decodeWebp(std::span<const uint8_t> file) {
  return decodeWithPillow<Picture, uint8_t>("decode_picture", "WebP", file);
}

Segmentation decodeSegmentation(std::span<const uint8_t> file) {
  if (file.size() < 4 || std::memcmp(file.data(), "\x89PNG", 4) != 0)
    fail("a segmentation must be a PNG file, which keeps its ids exact");
  return decodeWithPillow<Segmentation, uint16_t>("decode_ids", "PNG", file);
}

std::vector<uint8_t> encodePng(const Picture& picture) {
  return withPillow("the picture could not be encoded", [&](const nb::module_& codecs) {
    const nb::bytes rgba(picture.rgba.data(), picture.rgba.size());
    const auto file =
        nb::cast<nb::bytes>(codecs.attr("encode_png")(rgba, picture.width, picture.height));
    const auto* start = static_cast<const uint8_t*>(file.data());
    return std::vector<uint8_t>(start, start + file.size());
  });
}

}  // namespace atlas
