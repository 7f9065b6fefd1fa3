#include <sys/file.h>

#include "atlas/files/model_file.hpp"
#include "readers/reading.hpp"

namespace atlas::reading {
namespace {

class Saving : public Files {
 protected:
  Neuron neuron{settingsFrom({.inputSize = 4})};
};

TEST_F(Saving, ReplacesNothingButANeuron) {
  EXPECT_REFUSED(saveNeuron(neuron, write("train.csv", "a,label\n")), "train.csv: is not a neuron");
  EXPECT_EQ(file_size(folder / "train.csv"), 8U);
  for (int turn = 0; turn < 2; ++turn) saveNeuron(neuron, folder / "m.atlas");
  EXPECT_EQ(loadNeuron(folder / "m.atlas").save(), neuron.save());
}

TEST_F(Saving, RemovesOnlyTheDraftsThatNobodyIsWriting) {
  // No process has so high a number.
  const std::filesystem::path dead = write("m.atlas.99999999-0.tmp", "");
  const std::array kept{write("m.atlas.99999999-1.tmp", ""), write("m.atlas.2024-01.tmp", ""),
                        write("n.atlas.99999999-0.tmp", ""),
                        write(messageOf("m.atlas.", getpid(), "-999999.tmp"), "")};
  const std::unique_ptr<std::FILE, int (*)(std::FILE*)> locked(std::fopen(kept[0].c_str(), "rb"),
                                                               std::fclose);
  ASSERT_EQ(flock(fileno(locked.get()), LOCK_EX), 0);
  saveNeuron(neuron, folder / "m.atlas");
  EXPECT_FALSE(exists(dead));
  for (const std::filesystem::path& file : kept) EXPECT_TRUE(exists(file)) << file;
}

}  // namespace
}  // namespace atlas::reading
