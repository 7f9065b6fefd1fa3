#include "embedders.hpp"

#include <nanobind/stl/filesystem.h>
#include <nanobind/stl/optional.h>
#include <nanobind/stl/pair.h>
#include <nanobind/stl/string.h>
#include <nanobind/stl/vector.h>

#include "arrays.hpp"
#include "atlas/embedders/language.hpp"
#include "atlas/input/embedded_rows.hpp"
#include "atlas/math/threads.hpp"
#include "atlas/networks/embedder.hpp"
#include "atlas/networks/model_cache.hpp"
#include "atlas/text/label_words.hpp"

namespace atlas::python {
namespace {

using Rgba = nb::ndarray<const uint8_t, nb::shape<-1, -1, 4>, nb::c_contig, nb::device::cpu>;
using Samples = std::vector<std::pair<std::string, std::vector<std::string>>>;

/// Python's own client knows its certificates and proxies, and curl may be missing.
void downloadInPython(const std::string& address, const HubFile& file, const ByteSink& sink) {
  const nb::gil_scoped_acquire acquire;
  const nb::object pieces = nb::module_::import_("atlas_neuron._download").attr("pieces_of");
  try {
    for (const nb::handle piece : pieces(address, file.bytesOnHub(), file.range())) {
      const auto bytes = nb::cast<nb::bytes>(piece);
      sink({static_cast<const uint8_t*>(bytes.data()), bytes.size()});
    }
  } catch (const nb::python_error& error) {
    if (!error.matches(PyExc_Exception)) throw;
    fail(nb::str(error.value()).c_str());
  }
}

/// The rows, and how many of them are foreign.
nb::tuple embedTexts(const Embedder& embedder, const std::vector<std::string>& texts) {
  const Matrix rows = released([&] { return embedder.embed(texts); });
  const Rows foreign = rowsWhere(rows.rows(), [&](size_t row) { return isForeignRow(rows[row]); });
  return nb::make_tuple(arrayOf(rows), foreign);
}

nb::object embedPicture(const Embedder& embedder, const Rgba& rgba) {
  const PictureView picture{{rgba.data(), rgba.size()}, rgba.shape(1), rgba.shape(0)};
  return arrayOf(released([&] { return embedder.embed(picture); }));
}

std::vector<ColumnSample> columnSamples(const Samples& given) {
  std::vector<ColumnSample> samples;
  for (const auto& [name, cells] : given) samples.push_back({name, cells});
  return samples;
}

}  // namespace

void bindEmbedders(nb::module_& module) {
  setDownload(downloadInPython);
  nb::class_<Embedder>(module, "Embedder")
      .def_static(
          "open",
          [](const std::string& name, const std::string& input) {
            return released([&] { return &Embedder::open(name, input); });
          },
          nb::rv_policy::reference)
      .def_static(
          "for_texts",
          [](const std::vector<std::string>& texts) {
            return released([&] { return &Embedder::forTexts(texts); });
          },
          nb::rv_policy::reference)
      .def_static("input_of", &Embedder::inputOf)
      .def("embed_texts", embedTexts)
      .def("embed_picture", embedPicture)
      .def_prop_ro("name", [](const Embedder& each) { return each.recipe().name; })
      .def_prop_ro("input", [](const Embedder& each) { return each.recipe().input; })
      .def_prop_ro("size", [](const Embedder& each) { return each.recipe().size; });
  module.def("load_onnx_runtime", loadOnnxRuntime);
  module.def("foreign_note", foreignNote);
  module.def("words_of_label", [](const std::string& label) { return wordsOfLabel(label); });
  module.def("threads", threads);
  module.def("sentence_column",
             [](const Samples& given) { return sentenceColumn(columnSamples(given)); });
  module.def("mainly_sentences",
             [](const Samples& given) { return mainlySentences(columnSamples(given)); });
}

}  // namespace atlas::python
