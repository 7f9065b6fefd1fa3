#include "atlas/input/patch_encoder.hpp"

#include <algorithm>

#include "atlas/error.hpp"
#include "atlas/format/reader.hpp"
#include "atlas/format/writer.hpp"

namespace atlas {
namespace {

// The held images go on in batches of the article's size, which its fork rule was made for.
constexpr size_t kReleasedBatch = 128;

}  // namespace

void PatchEncoder::checkReady() const {
  if (ready()) return;
  fail("the patch layer has ", held().size(), " of its first ", kFirstImages,
       " images: teach more, or flush to make do with these");
}

std::vector<Batch> PatchEncoder::admit(BatchView examples) {
  if (!layer_ && held().size() + examples.size() < kFirstImages) {
    held().pushBack(Batch::like(examples, Matrix(examples.rows)));
    return {};
  }
  std::vector<Batch> batches = endWarmUp(examples.rows);
  batches.push_back(Batch::like(examples, encode(examples.rows)));
  return batches;
}

std::vector<Batch> PatchEncoder::endWarmUp(ConstView upcoming) {
  if (layer_ || held().size() + upcoming.rows() == 0) return {};
  Batch first = held().popFront(held().size());
  const size_t labelled = first.size();
  if (upcoming.rows() > 0) {
    first.rows.append(upcoming.rowRange(0, std::min(upcoming.rows(), kFirstImages - labelled)));
  }
  layer_ = std::make_shared<const PatchLayer>(shape_, first.rows, seed_);

  std::vector<Batch> batches;
  for (size_t done = 0; done < labelled; done += kReleasedBatch) {
    const BatchView part = first.view().part(done, std::min(kReleasedBatch, labelled - done));
    batches.push_back(Batch::like(part, encode(part.rows)));
  }
  return batches;
}

void PatchEncoder::merge(const Encoder& other) {
  const auto& theirs = static_cast<const PatchEncoder&>(other).layer_;
  if (!layer_) layer_ = theirs;
  if (theirs && *theirs != *layer_) {
    fail("cannot merge neurons that learned their patch layers apart: start both from one layer");
  }
}

void PatchEncoder::write(Writer& out) const {
  out.u8(layer_ ? 1 : 0);
  if (layer_) return layer_->write(out);
  held().all().write(out);
}

void PatchEncoder::read(Reader& in, size_t knownLabels) {
  if (in.u8(1) == 1) {
    layer_ = std::make_shared<const PatchLayer>(shape_, inputSize_, in);
  } else {
    held().pushBack(Batch::read(in, kFirstImages - 1, inputSize_, knownLabels));
  }
}

}  // namespace atlas
