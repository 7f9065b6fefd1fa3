#include "atlas/readers/text_layout.hpp"

#include "atlas/readers/class_folders.hpp"
#include "readers/reading.hpp"

namespace atlas::reading {
namespace {

class TextFiles : public Files {
 protected:
  /// The first row's text and label.
  std::string firstOf(const std::string& bytes, const std::string& name = "data.csv") {
    Records records{Input(write(name, bytes))};
    const TextLayout layout = findTextLayout(records, name, options);
    const Record& row = layout.shape.sample.at(0);
    std::string first;
    for (const size_t col : layout.texts) first += std::string(row[col]) + " | ";
    return first + std::string(layout.label ? row[*layout.label] : "-");
  }
  bool isText(const std::string& bytes) {
    Records records{Input(write("data.csv", bytes))};
    return holdsSentences(records, "data.csv", options);
  }
};

TEST_F(TextFiles, AreFoundAsPeopleSaveThem) {
  for (const char* file : {
           "text,label\n\"hi, where is it\",ship\npay twice,bill\n",
           "\xEF\xBB\xBFlabel\ttext\r\nship\thi, where is it\r\nbill\t\"pay\r\nship\tit\"\r\n",
           "\"hi, where is it\",ship\nI paid twice,bill\nit never came,ship\n",
           "Export of May\n\nNr;Anfrage;Abteilung\n1;hi, where is it;ship\n2;I paid, twice;bill\n",
           "opened|body|prio|intent\n2024-05-01|hi, where is it|b|ship\n2024-05-02|I paid it|a|c\n",
       }) {
    EXPECT_EQ(firstOf(file), "hi, where is it | ship") << file;
    EXPECT_TRUE(isText(file)) << file;
  }
}

TEST_F(TextFiles, MayHaveLabelsAlone) { EXPECT_TRUE(isText("text,label\n,shipping\n,billing\n")); }

TEST_F(TextFiles, TwoLikelyLabelsAreRefusedByName) {
  const std::string file = "subject,body,team,mood\nlate,where is it,ship,sad\n";
  EXPECT_THAT([&] { firstOf(file); },
              testing::ThrowsMessage<Error>(testing::HasSubstr("--label-column")));
  options.labelColumn = "team";
  options.textColumns = {"subject", "body"};
  EXPECT_EQ(firstOf(file), "late | where is it | ship");
}

TEST_F(TextFiles, ALineOfAPipeIsOneText) {
  options.labelled = false;
  EXPECT_EQ(firstOf("hi, quick question\nthanks, bye\n", "pipe"), "hi, quick question | -");
  EXPECT_EQ(firstOf("\"so\" late\nvery late\"\n", "lines.txt"), "\"so\" late | -");
  EXPECT_EQ(firstOf("id,text\n7,late\n", "pipe"), "late | -");
  EXPECT_EQ(firstOf("hi, where is it\nI paid twice\n"), "hi, where is it | -");
  options.knownText.texts = {"Betreff"};
  EXPECT_EQ(firstOf("Betreff\nlate, again\n"), "late, again | -");
  EXPECT_EQ(firstOf("betreff,text\nlate,a far longer text\n"), "late | -");
}

TEST_F(TextFiles, ATableWithRemarksStaysATable) {
  EXPECT_FALSE(isText("age,remark,label\n31,will call back later,a\n57,did not answer twice,b\n"));
  EXPECT_FALSE(isText("city,label\nNew York,a\nLos Angeles,b\nNew York,a\n"));
  EXPECT_FALSE(
      isText("name,sex,label\nMr Owen Harris Braund,m,a\nMiss Laina Anna Heikkinen,f,b\n"));
}

class ClassFolders : public Files {
 protected:
  Texts labelsOfFiles(const Texts& files) {
    for (const std::string& file : files) {
      create_directories((folder / file).parent_path());
      write(file, "");
    }
    Texts labels;
    const auto any = [](const std::filesystem::path&, std::string_view) { return ""; };
    for (const Datum& item : listFolder(folder, true, any).items) labels.push_back(item.label);
    return labels;
  }
};

TEST_F(ClassFolders, MayBeNested) {
  EXPECT_EQ(labelsOfFiles({"cat/1", "cat/more/2", "dog/all/1", "fruit/apple/gala/1",
                           "fruit/apple/golden/1", "fruit/plum/1"}),
            (Texts{"cat", "cat", "dog", "gala", "golden", "plum"}));
}

TEST_F(ClassFolders, OfOneNameKeepTheirPaths) {
  EXPECT_EQ(labelsOfFiles({"apple/green/1", "apple/red/1", "pepper/green/1", "pepper/red/1"}),
            (Texts{"apple/green", "apple/red", "pepper/green", "pepper/red"}));
}

TEST_F(ClassFolders, ForTrainingAndTestingAreNotMixed) {
  EXPECT_THAT([&] { labelsOfFiles({"test/cat/1", "test/dog/1", "train/cat/1", "train/dog/1"}); },
              testing::ThrowsMessage<Error>(testing::HasSubstr("give this one")));
}

}  // namespace
}  // namespace atlas::reading
