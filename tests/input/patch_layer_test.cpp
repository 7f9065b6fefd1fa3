#include "atlas/input/patch_layer.hpp"

#include "atlas/input/prototype_map.hpp"
#include "input/stripes.hpp"

namespace atlas::toy::patch_layer_test {

constexpr size_t kPlaces = kPhotoSide - kPatchSide + 1;
constexpr size_t kCount = 19;

using Numbers = std::vector<double>;

/// The whitened patch at (x, y), of the image or of its mirror image, by the book.
Numbers whitePatch(const PatchLayer& layer, ConstRow image, size_t x, size_t y, bool mirrored) {
  Numbers patch;
  for (size_t i = 0; i < kPatchSize; ++i) {
    const size_t across = x + i / 3 % kPatchSide;
    const size_t pixel =
        (y + i / 3 / kPatchSide) * kPhotoSide + (mirrored ? kPhotoSide - 1 - across : across);
    patch.push_back(255.0 * image[3 * pixel + i % 3]);
  }
  const double mean = std::reduce(patch.begin(), patch.end()) / kPatchSize;
  double variance = 0;
  for (const double value : patch) variance += (value - mean) * (value - mean) / kPatchSize;
  Numbers white(layer.whitening()[kPatchSize].begin(), layer.whitening()[kPatchSize].end());
  for (size_t i = 0; i < kPatchSize; ++i) {
    const ConstRow row = layer.whitening()[i];
    for (size_t j = 0; j < kPatchSize; ++j)
      white[j] += (patch[i] - mean) / std::sqrt(variance + 10) * row[j];
  }
  return white;
}

void expectPooled(const PatchLayer& layer, ConstRow image, const Numbers& plain) {
  const Matrix fast = layer.pooled(asConstView(image));
  EXPECT_GT(std::ranges::max(plain), 1);
  EXPECT_THAT(Numbers(fast[0].begin(), fast[0].end()),
              testing::Pointwise(testing::DoubleNear(5e-3), plain));
}

TEST(SlowPatchLayer, TheArticlesAgreesWithAPlainOne) {
  const Matrix images = stripes(20, 1).images;
  const PatchLayer layer({Response::triangle, kCount}, images, 0);
  Numbers plain(4 * kCount);
  for (size_t at = 0; at < kPlaces * kPlaces; ++at) {
    const auto [x, y] = std::pair(at % kPlaces, at / kPlaces);
    const Numbers white = whitePatch(layer, images[3], x, y, false);
    Numbers distances(kCount);
    for (size_t p = 0; p < kCount; ++p) {
      for (size_t i = 0; i < kPatchSize; ++i)
        distances[p] += std::pow(white[i] - layer.prototypes()[p][i], 2);
      distances[p] = std::sqrt(distances[p]);
    }
    const double mean = std::reduce(distances.begin(), distances.end()) / kCount;
    for (size_t p = 0; p < kCount; ++p)
      plain[(y / 2 * 2 + x / 2) * kCount + p] += std::max(0.0, mean - distances[p]);
  }
  expectPooled(layer, images[3], plain);
}

TEST(SlowPatchLayer, TheTwoSidedOneAgreesWithAPlainOne) {
  const Matrix images = stripes(20, 1).images;
  const PatchLayer layer({Response::twoSided, kCount}, images, 0);
  const auto weight = [](size_t half, size_t place) {
    const double middle = half == 0 ? 0.25 : 0.75;
    return std::max(0.0,
                    1 - std::abs((static_cast<double>(place) + 0.5) / kPlaces - middle) / 0.45);
  };
  Numbers plain(8 * kCount);
  for (const bool mirrored : {false, true}) {
    Numbers pools(plain.size());
    for (size_t at = 0; at < kPlaces * kPlaces; ++at) {
      const Numbers white = whitePatch(layer, images[2], at % kPlaces, at / kPlaces, mirrored);
      for (size_t i = 0; i < pools.size(); ++i) {
        const size_t pool = i / kCount;
        const double r = std::inner_product(white.begin(), white.end(),
                                            layer.prototypes()[i % kCount].begin(), 0.0);
        pools[i] += weight(pool / 4, at / kPlaces) * weight(pool / 2 % 2, at % kPlaces) *
                    std::max(0.0, (pool % 2 == 0 ? r : -r) - 0.25);
      }
    }
    for (size_t i = 0; i < pools.size(); ++i) plain[i] += std::sqrt(pools[i]);
  }
  expectPooled(layer, images[2], plain);
}

TEST(PrototypeMap, MakesNeighboursOfSimilarPrototypes) {
  // Four families, dealt out in turn, so that no two of a family start side by side.
  Matrix prototypes(36, kPatchSize);
  for (size_t i = 0; i < 36; ++i) prototypes[i][i % 4] = 1;
  const PrototypeMap map = mapOf(prototypes);
  ASSERT_EQ(map.columns, 6);
  size_t alike = 0;
  for (size_t i = 0; i < 36; ++i) {
    if (i % 6 > 0) alike += std::ranges::equal(map.tiles[i], map.tiles[i - 1]) ? 1 : 0;
    if (i >= 6) alike += std::ranges::equal(map.tiles[i], map.tiles[i - 6]) ? 1 : 0;
  }
  EXPECT_GE(alike, 40) << "of 60 pairs; four square blocks have 48";
}

}  // namespace atlas::toy::patch_layer_test
