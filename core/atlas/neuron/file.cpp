// A neuron as the sections of an .atlas file. docs/file-format.md is the spec.
#include <algorithm>
#include <array>

#include "atlas/format/reader.hpp"
#include "atlas/format/writer.hpp"
#include "atlas/neuron/input_kinds.hpp"
#include "atlas/neuron/state.hpp"

namespace atlas {
namespace {

constexpr auto kNeuronSections = std::to_array<std::string_view>(
    {"kind", "familiar share", "settings", "labels", "pages", "covariance", "vote", "novelty",
     "forking", "encoder", "columns", "tuning", "follow", "label type", "embedder"});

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

/// Version 1 names neither the preset nor the kind of input, but its parts show them.
void inferKind(Settings& s) {
  const bool paper = s.charts && s.forks == ForkRule::batches && !s.root;
  s.madeFrom = s.space == LandmarkSpace::chart ? "plus" : paper ? "paper" : "custom";
  const bool features = s.origin.kind == Origin::Kind::numbers;
  s.input = !s.layer.none() ? "photographs" : features ? "features" : "pixels";
}

}  // namespace

void Neuron::State::write(Writer& out) const {
  out.section("kind", [this](Writer& part) {
    part.text(settings->presetName());
    part.text(settings->input);
  });
  out.section("settings", [this](Writer& part) { writeSettings(*settings, part); });
  out.optionalSection("familiar share",
                      [this](Writer& part) { part.f32(settings->familiarShare); });
  if (!settings->labelType.empty()) {
    out.optionalSection("label type", [this](Writer& part) { part.text(settings->labelType); });
  }
  if (!settings->embedder.empty()) {
    out.optionalSection("embedder", [this](Writer& part) { part.text(settings->embedder); });
  }
  out.section("labels", [this](Writer& part) { atlas.labels->write(part); });
  out.section("pages", [this](Writer& part) { atlas.writePages(part); });
  if (settings->shared) {
    out.section("covariance", [this](Writer& part) { atlas.covariance->write(part); });
  }
  out.section("vote", [this](Writer& part) { vote->write(part); });
  out.section("novelty", [this](Writer& part) { novelty.write(part); });
  out.section("forking", [this](Writer& part) { forkRule->write(part); });
  out.section("encoder", [this](Writer& part) { encoder->write(part); });
  if (!encoder->columns()->all.empty()) {
    out.section("columns", [this](Writer& part) { encoder->columns()->write(part); });
  }
  if (follower) out.section("follow", [this](Writer& part) { follower->write(part, atlas); });
  if (table.lags()) out.section("tuning", [this](Writer& part) { table.write(part); });
}

Neuron::State Neuron::State::read(Reader& in) {
  Settings settings;
  if (in.version() > 1) readKind(in.section("kind"), settings);
  readSettings(in.section("settings"), settings);
  if (in.version() == 1) inferKind(settings);
  if (in.has("familiar share")) settings.familiarShare = in.section("familiar share").f32();
  if (in.has("label type")) settings.labelType = in.section("label type").text();
  if (in.has("embedder")) settings.embedder = in.section("embedder").text();
  settings.follow = in.has("follow");

  State state(settings);
  Atlas& atlas = state.atlas;
  atlas.labels = CopyOnWrite(Labels::read(in.section("labels")));
  atlas.readPages(in.section("pages"));
  if (settings.shared) {
    atlas.covariance.edit().read(in.section("covariance"), atlas.shape.width);
    const auto blank = [](const Page& each) { return each.entries().empty(); };
    Reader::require((atlas.covariance->floats() == 0) == std::ranges::all_of(*atlas.pages, blank));
  }
  state.vote.edit().read(in.section("vote"));
  state.novelty.read(in.section("novelty"));
  state.forkRule->read(in.section("forking"), atlas);
  state.encoder->read(in.section("encoder"), atlas.labels->size());
  if (in.has("columns")) {
    state.encoder->columns().edit() = TableColumns::read(in.section("columns"));
    Reader::require(state.encoder->columns()->inputs().size() == settings.inputSize);
  }
  if (settings.isTable()) state.table.reset(atlas);
  if (state.follower) {
    state.follower->read(in.section("follow"), atlas);
    Reader::require(state.forkRule->waiting().size() == 0);
  }
  if (settings.isTable() && in.has("tuning")) state.table.read(in.section("tuning"));
  in.finish();

  Batch waiting = state.forkRule->waiting().all();
  waiting.codes = state.code.of(waiting.rows);
  state.forkRule->waiting() = ExampleQueue(std::move(waiting));
  const size_t labels = atlas.labels->size();
  state.dropUnusedLabels();
  Reader::require(atlas.labels->size() == labels && atlas.hasRoomFor(0));
  Reader::require(state.encoder->ready() || atlas.pages->empty());
  return state;
}

Bytes Neuron::save(Encoding encoding) const {
  return Writer::file(kNeuronFile, encoding, [this](Writer& out) { state_->write(out); });
}

void Neuron::saveTo(const ByteSink& sink, Encoding encoding) const {
  Writer::file(kNeuronFile, encoding, [this](Writer& out) { state_->write(out); }, sink);
}

uint64_t Neuron::savedSize(Encoding encoding) const {
  return Writer::fileSize(encoding, [this](Writer& out) { state_->write(out); });
}

Neuron Neuron::load(std::span<const uint8_t> file) { return loadFrom(ByteSource::of(file)); }

Neuron Neuron::loadFrom(const ByteSource& file) {
  Reader in(file, kNeuronFile, kNeuronSections);
  return Neuron(State::read(in));
}

}  // namespace atlas
