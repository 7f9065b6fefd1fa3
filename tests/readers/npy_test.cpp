// NPY files, as NumPy saves them.
#include <bit>

#include "readers/reading.hpp"

namespace atlas::reading {
namespace {

using Values = std::vector<double>;

class NpyFiles : public Files {
 protected:
  static uint64_t bitsOf(double value, char letter, size_t size) {
    if (letter != 'f') return static_cast<uint64_t>(static_cast<int64_t>(value));
    if (size == 8) return std::bit_cast<uint64_t>(value);
    const auto bits = std::bit_cast<uint32_t>(static_cast<float>(value));
    if (size == 4 || value == 0) return bits;
    return (bits >> 31U << 15U) | (((bits & 0x7FFFFFFFU) >> 13U) - (112U << 10U));
  }

  /// `values` are in the order in which they are stored. Fortran's order comes with version 2.
  static std::string npy(const std::string& type, const std::string& shape, const Values& values,
                         bool fortran = false) {
    const std::string header =
        messageOf("{'descr': '", type, "', 'fortran_order': ", fortran ? "True" : "False",
                  ", 'shape': (", shape, ",), }\n");
    std::string file =
        "\x93NUMPY" + std::string{fortran ? '\2' : '\1', 0, static_cast<char>(header.size()), 0};
    file.append(fortran ? 2 : 0, '\0').append(header);
    for (const double value : values) {
      const size_t size = std::stoul(type.substr(2));
      const uint64_t bits = bitsOf(value, type[1], size);
      for (size_t i = 0; i < size; ++i)
        file += static_cast<char>(bits >> (8 * (type[0] == '>' ? size - 1 - i : i)));
    }
    return file;
  }

  static Values flat(const Contents& all) {
    Values values;
    for (const auto& row : all.rows) values.insert(values.end(), row.begin(), row.end());
    return values;
  }

  Values byColumns(const Rows& order) const {
    Values values;
    for (const size_t col : order) {
      for (const auto& row : expected.rows) values.push_back(row[col]);
    }
    return values;
  }

  static Values with(Values values, size_t place, double value) {
    values[place] = value;
    return values;
  }

  Contents pair(const std::string& rows, const std::string& labels) {
    write("y.npy", labels);
    return read(rows, "X.npy");
  }

  NpyFiles() {
    for (const std::string& label : expected.labels) classes.push_back(std::stod(label));
    y = npy("<i8", "40", classes);
  }

  Contents expected = drinks({"0", "1", "2"});
  Values classes;
  std::string x = npy("<f4", "40, 4", flat(expected));
  std::string y;
};

TEST_F(NpyFiles, EveryUsualTypeOrderAndVersion) {
  for (const char* type : {"<f2", "<f4", "<f8", ">f4", ">f8"})
    EXPECT_EQ(pair(npy(type, "40, 4", flat(expected)), y), expected) << type;
  const std::string fortran = npy("<f4", "40, 4", byColumns({0, 1, 2, 3}), true);
  EXPECT_EQ(pair(fortran, y), expected);
  EXPECT_EQ(pair(gzipped(fortran), y), expected);
  EXPECT_EQ(pair(npy("<f8", "40, 2, 2", byColumns({0, 2, 1, 3}), true), y), expected);
  for (const std::string type :
       {"|i1", "<i2", ">i2", "<i4", "<i8", "|u1", "<u2", ">u4", "<u8", "|b1"}) {
    Contents whole = expected;
    for (auto& row : whole.rows) {
      for (float& cell : row)
        cell = type[1] == 'b' ? static_cast<float>(cell > 0)
                              : 8 * cell + (type[1] == 'u' ? 200.0F : 0.0F);
    }
    EXPECT_EQ(pair(npy(type, "40, 4", flat(whole)), y), whole) << type;
  }
}

TEST_F(NpyFiles, LabelsMayBeFloatsTextsOneHotRowsOrAColumn) {
  Values hot;
  Values joined;
  std::string bytes = npy("|S16", "40, 1", {});
  std::string codes = npy("<U9", "40", {});
  const std::array<std::u32string, 3> names{U"café", U"thé vert", U"ほうじ茶"};
  for (size_t row = 0; row < 40; ++row) {
    for (const double each : {0, 1, 2}) hot.push_back(each == classes[row] ? 1 : 0);
    joined.insert(joined.end(), expected.rows[row].begin(), expected.rows[row].end());
    joined.push_back(classes[row]);
    bytes += (drinks().labels[row] + std::string(16, '\0')).substr(0, 16);
    const std::u32string name = names[static_cast<size_t>(classes[row])] + std::u32string(9, 0);
    codes.append(reinterpret_cast<const char*>(name.data()), 36);
  }
  EXPECT_EQ(pair(x, npy("<f8", "40", classes)), expected);
  EXPECT_EQ(pair(x, npy("<f4", "40, 3", hot)), expected);
  EXPECT_EQ(pair(x, bytes), drinks());
  EXPECT_EQ(pair(x, codes), drinks());
  write("y_labels.npy", y);
  EXPECT_EQ(read(x, "X_embeddings.npy"), expected);
  options.labelColumn = "last";
  EXPECT_EQ(read(npy("<f4", "40, 5", joined), "all.npy"), expected);
}

TEST_F(NpyFiles, OneRowMayStandAlone) {
  options.labelled = false;
  options.inputSize = 4;
  EXPECT_THAT(read(npy("<f4", "4", {1, 2, 3, 4}), "one.npy").rows,
              testing::ElementsAre(testing::ElementsAre(1, 2, 3, 4)));
}

TEST_F(NpyFiles, WeightsMayBeFractions) {
  options.weights = write("w.npy", npy("<f4", "40", with(Values(40, 0.1), 1, 2.5)));
  pair(x, y);
  EXPECT_EQ(weights[0], 0.1F);
  EXPECT_EQ(weights[1], 2.5F);
  write("w.npy", npy("<f4", "40", with(Values(40, 0.1), 1, NAN)));
  EXPECT_REFUSED(pair(x, y), "w.npy: row 1: \"nan\" is not a weight");
}

TEST_F(NpyFiles, ABadOneIsRefusedWithTheCause) {
  const Values values = flat(expected);
  for (const auto& fault : std::vector<std::pair<std::string, std::string>>{
           {"X.npy: row 2, column 1: inf is larger",
            npy("<f4", "40, 4", with(values, 9, INFINITY))},
           {"row 2, column 1: 1e+30 is larger than the limit",
            npy("<f8", "40, 4", with(values, 9, 1e30))},
           {"X.npy: is cut short", x.substr(0, x.size() - 1)},
           {"promises 1000000000000 rows", npy("<f4", "1000000000000, 4", {1})},
           {"longer than the limit", npy("<f4", "40, 1000000000, 1000000000", {1})},
           {"Python objects", npy("|O", "40, 4", {})},
           {"type that cannot be read", npy("<c8", "40, 4", {})},
           {"header is damaged", npy("<f4", "-1, 4", {})},
           {"holds text, expected numbers", npy("|S1", "40", classes)},
       }) {
    EXPECT_REFUSED(pair(fault.second, y), fault.first);
  }
  EXPECT_REFUSED(pair(x, npy("<i8", "39", Values(39))), "y.npy has 39 labels");
  EXPECT_REFUSED(pair(x, npy("<f8", "40", with(classes, 3, 0.5))), "y.npy: row 3: the label 0.5");
  EXPECT_REFUSED(pair(x, x), "y.npy: row 0 is neither one label nor a one-hot row");
  const std::string gappy = npy("<f4", "40, 4", with(values, 9, NAN));
  EXPECT_TRUE(std::isnan(pair(gappy, y).rows[2][1]));
  options.table = false;
  EXPECT_REFUSED(pair(gappy, y), "X.npy: row 2 holds NaN");
  for (const double large : {HUGE_VAL, 1e30}) {
    EXPECT_REFUSED(pair(npy("<f8", "40, 4", with(values, 9, large)), y),
                   "X.npy: row 2 holds infinity or a number larger");
  }
}

TEST_F(NpyFiles, TheLabelColumnAndTheIgnoredOnesAreRemembered) {
  Values values = flat(expected);
  for (size_t row = 0; row < classes.size(); ++row) values[4 * row + 2] = classes[row];
  const std::string all = npy("<f4", "40, 4", values);
  options.labelColumn = "2";
  options.ignoredColumns = {"1"};
  learn(all, "all.npy");
  options.labelColumn.clear();
  options.ignoredColumns.clear();
  for (auto& row : expected.rows) row = {row[0], row[3]};
  EXPECT_EQ(read(all, "all.npy"), expected);
}

TEST_F(NpyFiles, AColumnThatCountsTheRowsIsLeftOutThoughTheyAreShuffled) {
  Values values = flat(expected);
  Values transposed = byColumns({0, 1, 2, 3});
  for (size_t row = 0; row < 40; ++row)
    values[4 * row + 1] = transposed[40 + row] = static_cast<double>(row);
  options.seed = 1;
  for (const std::string& file :
       {npy("<f4", "40, 4", values), npy("<f8", "40, 4", transposed, true)}) {
    for (const auto& row : pair(file, y).rows)
      EXPECT_TRUE(std::isnan(row[1]) && !std::isnan(row[0]));
    EXPECT_THAT(note, testing::HasSubstr("in column 1, it counts the rows"));
  }
  learn(npy("<f4", "40, 4", values), "X.npy");
  EXPECT_TRUE(std::isnan(pair(x, y).rows[0][1]));
  learn(x, "X.npy");
  EXPECT_FALSE(std::isnan(pair(x, y).rows[0][1]));
}

TEST_F(NpyFiles, MillisecondsSince1970AreDates) {
  constexpr double kFridayAtHalfPastOne = 1709299800e3;
  Values values;
  for (size_t row = 0; row < 40; ++row)
    values.insert(values.end(), {kFridayAtHalfPastOne - 1e8 * static_cast<double>(row), 7});
  write("y.npy", y);
  learn(npy("<i8", "40, 2", values), "X.npy");
  learn(npy("<f8", "40, 2", values), "X.npy");
  options.labelled = false;
  EXPECT_THAT(read(npy("<f8", "1, 2", {kFridayAtHalfPastOne, 7}), "X.npy").rows[0],
              testing::ElementsAre(1709299800.0F, 7, 5, 13.5, 3));
}

TEST_F(NpyFiles, OneStoredByColumnsIsReadAcrossBlocks) {
  // Over the reader's 32 MB. Its last column counts the rows down.
  constexpr size_t kRows = 4100;
  Values last(kRows);
  for (size_t row = 0; row < kRows; ++row) last[row] = -static_cast<double>(row);
  std::string file = npy("<f8", "4100, 1000", last, true);
  file.insert(file.size() - 8 * kRows, 8 * kRows * 999, '\0');
  const Contents all = pair(file, npy("|u1", "4100", Values(kRows)));
  for (size_t row = 0; row < kRows; ++row) ASSERT_EQ(all.rows[row].back(), last[row]);
}

TEST_F(NpyFiles, GridsOfBytesArePixels) {
  Values pixels(size_t{40} * 6);
  for (size_t i = 0; i < pixels.size(); ++i) pixels[i] = static_cast<double>(i);
  write("y_train.npy", y);
  const Contents all = read(npy("|u1", "40, 2, 3", pixels), "x_train.npy");
  EXPECT_EQ(all.labels, expected.labels);
  EXPECT_EQ(all.rows[39][5], 239.0F / 255);
}

TEST_F(NpyFiles, PicturesAreNoEmbeddings) {
  Values pixels(size_t{40} * 768);
  for (size_t i = 0; i < pixels.size(); ++i) pixels[i] = static_cast<double>(i % 251);
  options.input = "embeddings";
  options.inputSize = 768;
  options.origin.kind = Origin::Kind::numbers;
  for (const char* shape : {"40, 16, 16, 3", "40, 768"}) {
    EXPECT_REFUSED(pair(npy("|u1", shape, pixels), y),
                   "holds pictures, but the neuron has learned embeddings");
  }
  options.units = Units::asIs;
  EXPECT_EQ(pair(npy("|u1", "40, 768", pixels), y).labels, expected.labels);
}

}  // namespace
}  // namespace atlas::reading
