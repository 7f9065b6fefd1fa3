#include "atlas/readers/colour_profile.hpp"

// Its header still has the keyword `register` otherwise.
#define CMS_NO_REGISTER_KEYWORD
#include <lcms2.h>

#include <memory>
#include <numeric>

namespace atlas {
namespace {

using ColourProfile = std::unique_ptr<void, decltype(&cmsCloseProfile)>;
using ColourTransform = std::unique_ptr<void, decltype(&cmsDeleteTransform)>;

/// Null if the profile is not one for pixels of that format.
ColourTransform transformToSrgb(std::span<const uint8_t> profile, uint32_t from, uint32_t to) {
  if (profile.empty()) return {nullptr, cmsDeleteTransform};
  const ColourProfile own(
      cmsOpenProfileFromMem(profile.data(), static_cast<uint32_t>(profile.size())),
      cmsCloseProfile);
  const ColourProfile srgb(cmsCreate_sRGBProfile(), cmsCloseProfile);
  return {own ? cmsCreateTransform(own.get(), from, srgb.get(), to, INTENT_PERCEPTUAL, 0) : nullptr,
          cmsDeleteTransform};
}

void transformInPlace(const ColourTransform& transform, Picture& picture) {
  cmsDoTransform(transform.get(), picture.rgba.data(), picture.rgba.data(),
                 static_cast<uint32_t>(picture.width * picture.height));
}

}  // namespace

void convertToSrgb(Picture& picture, std::span<const uint8_t> profile) {
  if (const ColourTransform colours = transformToSrgb(profile, TYPE_RGBA_8, TYPE_RGBA_8))
    return transformInPlace(colours, picture);
  const ColourTransform greys = transformToSrgb(profile, TYPE_GRAY_8, TYPE_RGB_8);
  if (!greys) return;
  std::array<uint8_t, 256> levels{};
  std::iota(levels.begin(), levels.end(), 0);
  std::array<std::array<uint8_t, 3>, 256> shown{};
  cmsDoTransform(greys.get(), levels.data(), shown.data(), levels.size());
  for (size_t at = 0; at < picture.rgba.size(); ++at) {
    if (at % 4 < 3) picture.rgba[at] = shown[picture.rgba[at]][1];
  }
}

void convertInksToSrgb(Picture& picture, std::span<const uint8_t> profile) {
  const ColourTransform inks = transformToSrgb(profile, TYPE_CMYK_8_REV, TYPE_RGBA_8);
  if (inks) transformInPlace(inks, picture);
  for (size_t at = 0; at < picture.rgba.size(); at += 4) {
    const std::span pixel = std::span(picture.rgba).subspan(at, 4);
    for (uint8_t& ink : pixel.first(inks ? 0 : 3)) ink = static_cast<uint8_t>(ink * pixel[3] / 255);
    pixel[3] = 255;
  }
}

}  // namespace atlas
