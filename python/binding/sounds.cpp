#include "sounds.hpp"

#include <nanobind/stl/filesystem.h>
#include <nanobind/stl/string.h>
#include <nanobind/stl/string_view.h>
#include <nanobind/stl/vector.h>

#include "arrays.hpp"
#include "atlas/embedders/sound/clip.hpp"
#include "atlas/embedders/sound/header.hpp"
#include "atlas/math/threads.hpp"
#include "atlas/networks/embedder.hpp"
#include "atlas/readers/sound_file.hpp"

namespace atlas::python {
namespace {

/// A row for each moment, and a column for each channel.
using SoundSamples = nb::ndarray<const float, nb::ndim<2>, nb::c_contig, nb::device::cpu>;

/// A file or samples, to be read once.
struct GivenSound {
  SoundFormat format;
  /// The next piece, and an empty one at the end.
  std::function<ConstRow()> read;
};

GivenSound soundIn(const std::shared_ptr<SoundFile>& file) {
  return {file->format(), [file] { return file->read(); }};
}

GivenSound soundOfPath(const std::filesystem::path& path) {
  return released([&] { return soundIn(std::make_shared<SoundFile>(path, atlas::Input(path))); });
}

GivenSound soundOfBytes(const nb::bytes& file) {
  return soundIn(std::make_shared<SoundFile>(
      std::span(static_cast<const uint8_t*>(file.data()), file.size())));
}

GivenSound soundOfSamples(const SoundSamples& samples, double rate) {
  return {{rate, samples.shape(1)},
          [samples, rest = ConstRow(samples.data(), samples.size())]() mutable {
            const ConstRow piece = rest.first(std::min(rest.size(), samples.shape(1) << 14U));
            rest = rest.subspan(piece.size());
            return piece;
          }};
}

nb::object embedSound(const Embedder& embedder, const GivenSound& sound) {
  return arrayOf(released([&] { return embedder.rowsOf(prepareClip(sound.format, sound.read)); }));
}

struct Listening {
  explicit Listening(const GivenSound& first) : format(first.format), listener(format) {}

  SoundFormat format;
  Listener listener;
};

std::vector<SoundEvent> hearSound(Listening& own, const Neuron& neuron, const GivenSound& sound) {
  if (sound.format != own.format) {
    fail("the sound began with ", own.format.channels, " × ", own.format.rate,
         " samples a second, but goes on with ", sound.format.channels, " × ", sound.format.rate);
  }
  return released([&] {
    std::vector<SoundEvent> events;
    for (ConstRow samples; !(samples = sound.read()).empty(); checkCancellation()) {
      own.listener.add(samples);
      std::ranges::move(eventsHeard(own.listener, neuron), std::back_inserter(events));
    }
    return events;
  });
}

std::vector<SoundEvent> endListening(Listening& own, const Neuron& neuron) {
  own.listener.finish();
  return released([&] { return eventsHeard(own.listener, neuron); });
}

}  // namespace

void bindSounds(nb::module_& module) {
  nb::class_<GivenSound>(module, "Sound")
      .def_static("of_path", soundOfPath)
      .def_static("of_bytes", soundOfBytes, nb::keep_alive<0, 1>())
      .def_static("of_samples", soundOfSamples);
  nb::class_<SoundEvent>(module, "SoundEvent")
      .def_ro("start", &SoundEvent::start)
      .def_ro("end", &SoundEvent::end)
      .def_ro("label", &SoundEvent::label)
      .def_ro("probability", &SoundEvent::probability);
  nb::class_<Listening>(module, "Listener")
      .def(nb::init<const GivenSound&>())
      .def("hear", hearSound)
      .def("end", endListening);
  module.def("embed_sound", embedSound);
  module.def("load_sound_library", loadSoundLibrary);
  module.def("named_as_sound", namedAsSound);
  module.def("is_sound",
             [](const nb::bytes& file) { return isSound({file.c_str(), file.size()}); });
}

}  // namespace atlas::python
