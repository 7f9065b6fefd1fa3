// What is ours around libpng, libjpeg and libwebp: their wrappers, EXIF, and preparing a row.
#include "atlas/pictures/digit.hpp"
#include "atlas/readers/exif.hpp"
#include "read.hpp"

extern "C" int LLVMFuzzerTestOneInput(const uint8_t* data, size_t size) {
  using namespace atlas;
  const int orientation = exifOrientation({data, size});
  fuzz::require(orientation >= 1 && orientation <= 8);
  fuzz::mayRefuse([&] {
    const Picture picture = decodePicture({data, size});
    checkPicture(picture.view());
    if (picture.width * picture.height > 2000) return;
    fuzz::require(allWithin(rowFromImage(picture.view(), 48), 1.01F));
    fuzz::require(allWithin(digitFromImage(picture.view()), 1));
  });
  fuzz::mayRefuse([&] {
    const Segmentation ids = decodeSegmentation({data, size});
    fuzz::require(ids.ids.size() == ids.width * ids.height);
  });
  return 0;
}
