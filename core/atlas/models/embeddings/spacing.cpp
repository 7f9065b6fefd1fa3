#include "atlas/models/embeddings/spacing.hpp"

namespace atlas::embeddings {

Spacing spacingOf(std::string_view input, std::string_view embedder) {
  // That holds 94% of the pairs of one voice's word, and unrelated noise is far beyond. Without it,
  // a doorbell that always rings alike would say nothing of what is not it.
  if (input == "audio") return {.aroundOnlyExample = 0.37F, .reach = 0.37F};
  if (input != "images") return {};
  if (embedder == "dinov2") return {.steady = 0.1F, .aroundOnlyExample = 0.5F};
  // Its rows have no negative numbers, so even unrelated pictures lie close together.
  if (embedder.empty() || embedder == "resnet18")
    return {.steady = 0.03F, .aroundOnlyExample = 0.15F};
  return {};
}

}  // namespace atlas::embeddings
