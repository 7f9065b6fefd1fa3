#include "atlas/streams/stream.hpp"

#include <algorithm>
#include <cmath>

namespace atlas {
namespace {

/// A shuffled stream jumps through memory, and would wait for every image.
void prefetch(std::span<const uint8_t> image) {
  constexpr size_t kCacheLine = 64;
  for (size_t i = 0; i < image.size(); i += kCacheLine) __builtin_prefetch(&image[i]);
}

}  // namespace

void Stream::forEachBatch(std::span<const Example> examples, size_t batch,
                          const BatchVisitor& visit) const {
  Matrix images;
  std::vector<size_t> labels;
  for (size_t first = 0; first < examples.size(); first += batch) {
    labels.resize(std::min(batch, examples.size() - first));
    images.reshape(labels.size(), inputSize());
    for (size_t i = 0; i < labels.size(); ++i) {
      const Example& example = examples[first + i];
      const Example& next = examples[std::min(first + i + 1, examples.size() - 1)];
      if (const Dataset& data = *sources[next.source].data; data.hasBytes())
        prefetch(data.image(next.row));
      const auto& [data, look, world] = sources[example.source];
      if (data->hasBytes()) {
        look.show(data->image(example.row), images[i]);
      } else {
        look.show(data->numbers[example.row], images[i]);
      }
      labels[i] = example.label;
    }
    visit(images, labels);
  }
}

Dataset Stream::render(std::span<const Example> examples) const {
  Dataset out{sources.front().data->height, sources.front().data->width, {}, {}};
  forEachBatch(examples, 1, [&](ConstView image, LabelSpan label) {
    for (const float pixel : image[0]) {
      out.pixels.push_back(static_cast<uint8_t>(std::lround(pixel * 255)));
    }
    out.labels.push_back(classes[label[0]]);
  });
  return out;
}

}  // namespace atlas
