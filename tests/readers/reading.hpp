// Writing files, and reading them as `atlas train` does.
#pragma once

#include <gmock/gmock.h>
#include <unistd.h>
#include <zlib.h>

#include <fstream>

#include "atlas/readers/feed.hpp"
#include "neuron/toy.hpp"

namespace atlas::reading {

using Texts = std::vector<std::string>;
using Grid = std::vector<Texts>;

struct Contents {
  std::vector<std::vector<float>> rows;
  Texts labels;

  bool operator==(const Contents&) const = default;
};

inline std::string csv(const Grid& grid, const std::string& delimiter = ",") {
  std::string text;
  for (const Texts& row : grid) {
    for (size_t col = 0; col < row.size(); ++col) text += (col > 0 ? delimiter : "") + row[col];
    text += '\n';
  }
  return text;
}

inline std::string replaced(std::string text, const std::string& from, const std::string& to) {
  for (size_t at = 0; (at = text.find(from, at)) != std::string::npos; at += to.size())
    text.replace(at, from.size(), to);
  return text;
}

/// Forty rows of four eighths, which every kind of float holds exactly.
inline Contents drinks(const Texts& names = {"café", "thé vert", "ほうじ茶"}) {
  Random random(1);
  Contents all;
  for (size_t row = 0; row < 40; ++row) {
    all.labels.push_back(names[random.below(3)]);
    for (float& cell : all.rows.emplace_back(4))
      cell = static_cast<float>(random.below(96)) / 8 - 6;
  }
  return all;
}

/// With the labels last.
inline Grid gridOf(const Contents& all) {
  Grid grid;
  for (size_t row = 0; row < all.rows.size(); ++row) {
    grid.emplace_back();
    for (const float cell : all.rows[row]) grid.back().push_back(messageOf(cell));
    grid.back().push_back(all.labels[row]);
  }
  return grid;
}

class Files : public testing::Test {
 protected:
  Files() {
    std::filesystem::create_directories(folder);
    options.table = options.learning = true;
  }
  ~Files() override {
    std::error_code ignored;
    std::filesystem::remove_all(folder, ignored);
  }

  std::filesystem::path write(const std::string& name, const std::string& bytes) const {
    std::ofstream(folder / name, std::ios::binary) << bytes;
    return folder / name;
  }

  std::string gzipped(const std::string& bytes) const {
    gzFile file = gzopen((folder / "zipped").c_str(), "wb");
    gzwrite(file, bytes.data(), static_cast<unsigned>(bytes.size()));
    gzclose(file);
    std::ifstream in(folder / "zipped", std::ios::binary);
    return {std::istreambuf_iterator<char>(in), {}};
  }

  /// From now on, it reads for a neuron that has learned nothing but the latest file.
  void remember(size_t inputSize) {
    options.columns = columns;
    options.inputSize = inputSize;
    options.origin.kind = Origin::Kind::numbers;
  }

  /// Teaches the file to a table's neuron. From now on, it reads for that.
  void learn(const std::string& bytes, const std::string& name = "data.csv") {
    options.learning = true;
    const Contents all = read(bytes, name);
    Matrix rows;
    for (const std::vector<float>& row : all.rows) rows.append(asConstView(row));
    if (neuron.labels().empty())
      neuron = Neuron(settingsFrom({.inputSize = rows.cols(), .input = "table"}));
    neuron.addColumns(columns);
    neuron.learnWith(rows, all.labels, {.parsed = true});
    columns = neuron.columns();
    remember(neuron.settings().inputSize);
    options.learning = false;
  }

  Contents read(const std::string& bytes, const std::string& name = "data.csv") {
    return readPath(write(name, bytes));
  }

  /// Sets `note`, `columns` and `weights` too.
  Contents readPath(const std::filesystem::path& path) {
    Feed feed(path, options);
    const std::vector<Datum> examples = feed.next(SIZE_MAX);
    Contents all{{}, labelsOf(examples)};
    for (const Datum& example : examples) all.rows.push_back(example.input);
    note = feed.note();
    columns = feed.columns();
    weights = weightsOf(examples);
    return all;
  }

  std::filesystem::path folder =
      std::filesystem::temp_directory_path() / ("atlas-reading-" + std::to_string(getpid()));
  FeedOptions options;
  std::string note;
  TableColumns columns;
  std::vector<float> weights;
  Neuron neuron{settingsFrom({.input = "table"})};
};

}  // namespace atlas::reading
