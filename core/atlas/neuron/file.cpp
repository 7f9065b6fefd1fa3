// A neuron as the sections of an .atlas file. docs/file-format.md is the spec.
#include <algorithm>
#include <array>

#include "atlas/format/reader.hpp"
#include "atlas/format/writer.hpp"
#include "atlas/neuron/input_kinds.hpp"
#include "atlas/neuron/old_files.hpp"
#include "atlas/neuron/state.hpp"

namespace atlas {
namespace {

void writeSettings(const Settings& s, Writer& out) {
  for (const size_t size : {s.inputSize, s.landmarks, s.directions, s.hull}) out.u32(size);
  out.u64(s.seed);
  out.u64(s.budget);
  for (const bool part : {s.charts, s.deskew, s.root}) out.u8(part ? 1 : 0);
  out.u8(static_cast<uint8_t>(s.space));
  out.u8(static_cast<uint8_t>(s.forks));
  out.u8(static_cast<uint8_t>(s.vote));
  out.u8(static_cast<uint8_t>(s.origin.kind));
  out.f32(s.origin.largest);
  out.u32(s.columns.centres.size());
  for (const float centre : s.columns.centres) out.f32(centre);
  for (const float factor : s.columns.factors) out.f32(factor);
  out.u8(static_cast<uint8_t>(s.layer.response));
  out.u32(s.layer.prototypes);
  out.u8(s.shared ? 1 : 0);
}

void readSettings(Reader& in, Settings& s) {
  for (size_t* size : {&s.inputSize, &s.landmarks, &s.directions, &s.hull}) *size = in.u32();
  s.seed = in.u64();
  s.budget = in.u64();
  for (bool* part : {&s.charts, &s.deskew, &s.root}) *part = in.u8(1) == 1;
  s.space = static_cast<LandmarkSpace>(in.u8(3));
  s.forks = static_cast<ForkRule>(in.u8(2));
  s.vote = static_cast<VoteRule>(in.u8(1));
  s.origin.kind = static_cast<Origin::Kind>(in.u8(3));
  s.origin.largest = in.f32();
  const size_t scaled = in.count(kMostInputs);
  for (std::vector<float>* part : {&s.columns.centres, &s.columns.factors}) {
    while (part->size() < scaled) part->push_back(in.f32());
  }
  s.layer.response = static_cast<Response>(in.u8(2));
  s.layer.prototypes = in.u32();
  s.shared = in.u8(1) == 1;
}

void readKind(Reader& in, Settings& s) {
  s.madeFrom = in.text();
  s.input = in.text();
  if (std::ranges::count(inputKinds(), s.input, &InputKind::name) == 0) {
    fail("the file is for a kind of input that this release does not know: update Atlas Neuron");
  }
}

void writeTextColumns(const TextColumns& columns, Writer& out) {
  out.text(columns.label);
  out.u32(columns.texts.size());
  for (const std::string& name : columns.texts) out.text(name);
}

TextColumns readTextColumns(Reader& in) {
  TextColumns columns{{}, in.text()};
  for (size_t left = in.count(kMostInputs); left > 0; --left) columns.texts.push_back(in.text());
  return columns;
}

}  // namespace

void Neuron::write(Writer& out) const {
  out.section("kind", [this](Writer& part) {
    part.text(settings_.presetName());
    part.text(settings_.input);
  });
  out.section("settings", [this](Writer& part) { writeSettings(settings_, part); });
  out.optionalSection("familiar share",
                      [this](Writer& part) { part.f32(settings_.familiarShare); });
  if (!settings_.labelType.empty()) {
    out.optionalSection("label type", [this](Writer& part) { part.text(settings_.labelType); });
  }
  if (!settings_.embedder.empty()) {
    out.optionalSection("embedder", [this](Writer& part) { part.text(settings_.embedder); });
  }
  if (!settings_.classWeight.empty()) {
    out.section("class weight", [this](Writer& part) { part.text(settings_.classWeight); });
  }
  if (const TextColumns& columns = settings_.textColumns; !columns.texts.empty())
    out.optionalSection("text columns", [&](Writer& part) { writeTextColumns(columns, part); });
  if (!state_->names->lessons.empty())
    out.section("class names", [this](Writer& part) { state_->names->write(part); });
  if (settings_.precision > 0) {
    out.section("precision", [this](Writer& part) { part.f32(settings_.precision); });
    out.section("track record", [this](Writer& part) { state_->record->write(part); });
  }
  if (settings_.straightensLines)
    out.section("straightens lines", [](Writer& part) { part.u8(1); });
  out.section("labels", [this](Writer& part) { state_->labels->write(part); });
  state_->model->write(out);
  out.section("encoder", [this](Writer& part) { state_->encoder->write(part); });
  if (!columns().all.empty())
    out.section("columns", [this](Writer& part) { columns().write(part); });
}

Bytes Neuron::save(Encoding encoding) const {
  return Writer::file(kNeuronFile, encoding, [this](Writer& out) { write(out); });
}

void Neuron::saveTo(const ByteSink& sink, Encoding encoding) const {
  Writer::file(kNeuronFile, encoding, [this](Writer& out) { write(out); }, sink);
}

uint64_t Neuron::savedSize(Encoding encoding) const {
  return Writer::fileSize(encoding, [this](Writer& out) { write(out); });
}

Neuron Neuron::load(std::span<const uint8_t> file) { return loadFrom(ByteSource::of(file)); }

Neuron Neuron::loadFrom(const ByteSource& file) {
  Reader in(file, kNeuronFile);
  Settings settings;
  if (in.version() > 1) readKind(in.section("kind"), settings);
  readSettings(in.section("settings"), settings);
  if (in.has("familiar share")) settings.familiarShare = in.section("familiar share").f32();
  if (in.has("label type")) settings.labelType = in.section("label type").text();
  if (in.has("embedder")) settings.embedder = in.section("embedder").text();
  if (in.has("class weight")) settings.classWeight = in.section("class weight").text();
  if (in.has("text columns")) settings.textColumns = readTextColumns(in.section("text columns"));
  if (in.has("precision")) settings.precision = in.section("precision").f32();
  settings.follow = in.has("follow");
  settings.straightensLines =
      in.has("straightens lines") && in.section("straightens lines").u8(1) == 1;
  Labels stored = Labels::read(in.section("labels"));
  upgradeSettings(in, stored.texts(), settings);

  Draft draft(settings);
  draft.labels = CopyOnWrite(std::move(stored));
  const size_t labels = draft.labels->size();
  draft.model->setClasses(labels);
  readModel(in, settings, *draft.model);
  draft.encoder->read(in.section("encoder"), labels);
  if (in.has("columns")) {
    draft.encoder->columns().edit() = TableColumns::read(in.section("columns"));
    Reader::require(draft.encoder->columns()->inputs().size() == settings.inputSize);
  }
  if (in.has("class names"))
    draft.names.edit() = ClassNames::read(in.section("class names"), settings.inputSize);
  for (const auto& each : draft.names->lessons)
    Reader::require(draft.labels->find(each.first).has_value());
  if (settings.precision > 0)
    draft.record = CopyOnWrite(TrackRecord::read(in.section("track record"), labels));
  in.finish();
  draft.dropLabels();
  Reader::require(draft.labels->size() == labels && draft.model->hasRoomFor(0));
  Reader::require(draft.encoder->ready() || draft.model->pages() == 0);
  return {std::move(settings), std::move(draft)};
}

}  // namespace atlas
