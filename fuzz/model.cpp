// The .atlas loader. Whatever loads must also answer, learn, merge, forget and load again.
#include <cstring>

#include "atlas/model/model.hpp"
#include "atlas/neuron/neuron.hpp"
#include "read.hpp"
#include "sealed.hpp"

namespace {

using namespace atlas;

/// As docs/file-format.md lays it out, or 0 if it is not there.
uint32_t inputSizeOf(std::string_view file) {
  constexpr size_t kHeader = 21;
  constexpr std::string_view kSection = "settings";
  const size_t named = file.find(kSection);
  const size_t at = named == std::string_view::npos ? kHeader : named + kSection.size() + 9;
  uint32_t size = 0;
  if (at + sizeof size <= file.size()) std::memcpy(&size, &file[at], sizeof size);
  return size;
}

void use(Neuron neuron, bool fillWindow) {
  Random random(1);
  Matrix rows(fillWindow ? kWindowSize : 3, neuron.settings().inputSize);
  std::vector<std::string> labels;
  for (size_t i = 0; i < rows.rows(); ++i) {
    for (float& value : rows[i]) value = static_cast<float>(random.uniform());
    labels.push_back(std::to_string(i % 3));
  }
  const ConstView few = rows.view().rowRange(0, 3);
  Neuron::load(neuron.save());
  // Learning a patch layer, or solving a wide covariance, would take all the time.
  const Settings& settings = neuron.settings();
  if (settings.features() > 256 || (!settings.layer.none() && neuron.layer() == nullptr)) return;
  fuzz::mayRefuse([&] {
    for (const Answer& answer : neuron.predict(few))
      fuzz::require(answer.label < neuron.labels().size());
    for (const size_t label : neuron.classify(few)) fuzz::require(label < neuron.labels().size());
    neuron.explain(rows[0], neuron.labels().front());
  });
  fuzz::mayRefuse([&] { neuron.learn(rows, labels); });
  fuzz::mayRefuse([&] { neuron.merge(Neuron(neuron)); });
  fuzz::mayRefuse([&] { neuron.forgetPage(0); });
  fuzz::mayRefuse([&] { neuron.classify(few); });
  neuron.save(Encoding::bits8);
}

}  // namespace

extern "C" int LLVMFuzzerTestOneInput(const uint8_t* data, size_t size) {
  fuzz::mayRefuse([&] { Neuron::load({data, size}); });
  if (size < 25) return 0;
  const uint32_t inputSize = inputSizeOf({reinterpret_cast<const char*>(data), size});
  // Such a neuron is sound, but drawing its random code would take all the time.
  if (inputSize > 256 && inputSize <= kMostInputs) return -1;
  const Bytes file = fuzz::sealed({data, data + size});
  fuzz::mayRefuse([&] { use(Neuron::load(file), file.back() % 8 == 0); });
  return 0;
}
