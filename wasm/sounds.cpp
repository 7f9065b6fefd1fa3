// Sound on its way to the network, and for people to look at. It is part of the embedders' module.
#include "atlas/embedders/sound/clip.hpp"
#include "atlas/embedders/sound/display.hpp"
#include "atlas/embedders/sound/header.hpp"
#include "atlas/embedders/sound/listener.hpp"
#include "atlas/pictures/filters.hpp"
#include "convert.hpp"

namespace atlas::wasm {
namespace {

/// A Float32Array for each channel, as the core takes them: each moment's samples side by side.
std::vector<float> interleaved(const val& channels) {
  const auto count = channels["length"].as<size_t>();
  std::vector<float> samples;
  for (size_t channel = 0; channel < count; ++channel) {
    const Images own(channels[channel], 1);
    samples.resize(count * own.numbers().size());
    for (size_t i = 0; i < own.numbers().size(); ++i)
      samples[i * count + channel] = own.numbers()[i];
  }
  return samples;
}

template <typename Stream>
Stream streamOf(double rate, size_t channels) {
  return Stream(SoundFormat(rate, channels));
}

template <typename Stream>
void addSamples(Stream& stream, const val& channels) {
  stream.add(interleaved(channels));
}

val addToMono(MonoStream& stream, const val& channels) {
  return typedArray<float>(stream.add(interleaved(channels)));
}

val finishMono(MonoStream& stream) { return typedArray<float>(stream.finish()); }
Embedding finishClip(Clip& clip) { return clip.finish(); }
void finishListening(Listener& listener) { listener.finish(); }

val propose(Listener& listener) {
  std::optional<Embedding> part = listener.propose();
  return part ? val(new Embedding(std::move(*part)), emscripten::allow_raw_pointers())
              : val::undefined();
}

val judge(Listener& listener, const std::string& label, float probability, float familiarity,
          float familiarShare) {
  const auto event = listener.judge(label, probability, familiarity, familiarShare);
  if (!event) return val::undefined();
  return object({{"start", val(event->start)},
                 {"end", val(event->end)},
                 {"label", val(event->label)},
                 {"probability", val(event->probability)}});
}

/// Each as its first sample and its end.
val repeatsIn(const val& mono) {
  std::vector<val> repeats;
  for (const auto [first, end] : splitAtPauses(melFramesOf(Images(mono, 1).numbers())))
    repeats.push_back(val::array(std::vector{static_cast<double>(first * kFrameStep),
                                             static_cast<double>(end * kFrameStep)}));
  return val::array(repeats);
}

val spectrogram(const val& mono) {
  const Matrix picture = spectrogramOf(melFramesOf(Images(mono, 1).numbers()));
  return object({{"data", typedArray<float>(valuesOf(picture))},
                 {"width", val(picture.cols())},
                 {"height", val(picture.rows())}});
}

float levelOf(const val& samples) { return soundLevel(Images(samples, 1).numbers()); }
size_t tagBytes(const std::string& start) { return id3TagBytes(start); }

val headerOf(const std::string& start) {
  const SoundHeader header(start);
  return object(
      {{"rate", val(header.rate)}, {"openLengthAt", val(header.openLengthAt.value_or(0))}});
}

void checkWholeSound(const std::string& start, const std::string& end, double seconds) {
  SoundHeader(start).checkWhole(end, seconds);
}

}  // namespace

EMSCRIPTEN_BINDINGS(sounds) {
  emscripten::constant("soundRate", kSoundRate);
  emscripten::constant("soundHeaderBytes", kSoundHeaderBytes);
  emscripten::class_<MonoStream>("MonoStream")
      .function("add", guarded<addToMono>)
      .function("finish", guarded<finishMono>);
  emscripten::class_<Clip>("Clip")
      .function("add", guarded<addSamples<Clip>>)
      .function("finish", guarded<finishClip>);
  emscripten::class_<Listener>("Listener")
      .function("add", guarded<addSamples<Listener>>)
      .function("finish", guarded<finishListening>)
      .function("propose", guarded<propose>)
      .function("judge", guarded<judge>);
  emscripten::function("newMonoStream", guarded<streamOf<MonoStream>>);
  emscripten::function("newClip", guarded<streamOf<Clip>>);
  emscripten::function("newListener", guarded<streamOf<Listener>>);
  emscripten::function("repeatsIn", guarded<repeatsIn>);
  emscripten::function("spectrogram", guarded<spectrogram>);
  emscripten::function("soundLevel", guarded<levelOf>);
  emscripten::function("id3TagBytes", &tagBytes);
  emscripten::function("soundHeader", &headerOf);
  emscripten::function("checkWholeSound", guarded<checkWholeSound>);
}

}  // namespace atlas::wasm
