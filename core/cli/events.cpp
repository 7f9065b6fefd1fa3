#include "events.hpp"

#include <cmath>
#include <iomanip>
#include <iostream>
#include <nlohmann/json.hpp>

#include "atlas/files/files.hpp"
#include "atlas/networks/embedder.hpp"
#include "atlas/readers/sound_file.hpp"
#include "interrupt.hpp"
#include "output.hpp"

namespace atlas::cli {
namespace {

/// Each event is a whole line, for a reader who waits for it. In JSON, the lines make up an array.
class EventReport {
 public:
  EventReport(EventFormat format, bool namesFiles) : format_(format), namesFiles_(namesFiles) {
    if (format_ == EventFormat::csv) std::cout << "file,start,end,label,probability\n";
  }
  EventReport(const EventReport&) = delete;
  EventReport& operator=(const EventReport&) = delete;
  /// Also after a fault, since the events before it stand.
  ~EventReport() {
    if (format_ == EventFormat::json) std::cout << (started_ ? "]" : "[]") << std::endl;
  }

  void add(const std::string& file, const std::vector<SoundEvent>& events) {
    for (const SoundEvent& event : events) {
      std::cout << lineOf(file, event) << '\n';
      if (!std::cout.flush()) fail("the output could not be written");
      started_ = true;
    }
  }

 private:
  std::string lineOf(const std::string& file, const SoundEvent& event) const {
    const auto& [start, end, label, probability] = event;
    if (format_ == EventFormat::json) {
      const Json object{{"file", file},
                        {"start", start},
                        {"end", end},
                        {"label", label},
                        {"probability", std::round(probability * 1e6) / 1e6}};
      return (started_ ? "," : "[") + object.dump(-1, ' ', false, Json::error_handler_t::replace);
    }
    const auto seconds = [](double time) {
      return messageOf(std::fixed, std::setprecision(2), time);
    };
    if (format_ == EventFormat::csv) {
      return messageOf(csvCell(file), ',', seconds(start), ',', seconds(end), ',', csvCell(label),
                       ',', probability);
    }
    return messageOf(namesFiles_ ? printable(file) + "  " : "", seconds(start), " to ",
                     seconds(end), " s  ", printable(label), "  ", percent(probability));
  }

  EventFormat format_;
  bool namesFiles_;
  bool started_ = false;
};

void listenTo(const std::string& file, const Neuron& neuron, EventReport& report) {
  SoundFile sound(file, Input(file));
  Listener listener(sound.format());
  std::exception_ptr fault;
  try {
    for (ConstRow samples; interruption() == 0 && !(samples = sound.read()).empty();) {
      listener.add(samples);
      report.add(file, eventsHeard(listener, neuron));
    }
  } catch (const Error&) {
    if (interruption() == 0) fault = std::current_exception();
  }
  listener.finish();
  report.add(file, eventsHeard(listener, neuron));
  if (fault) std::rethrow_exception(fault);
}

}  // namespace

void printEvents(const Neuron& neuron, std::span<const std::string> files, EventFormat format) {
  // These may take a while or fail, which is better done before the first sound.
  loadSoundLibrary();
  Embedder::of(neuron);
  catchInterrupts();
  EventReport report(format, files.size() > 1);
  for (const std::string& file : files) {
    about(file, [&] { listenTo(file, neuron, report); });
    if (!isPipe(file)) checkInterruption();  // Ctrl-C is how a live stream ends.
  }
}

}  // namespace atlas::cli
