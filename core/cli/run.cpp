#include "run.hpp"

#include <csignal>
#include <iostream>

#include "commands.hpp"
#include "interrupt.hpp"
#include "output.hpp"

namespace atlas::cli {
namespace {

int parseAndRun(int argc, char** argv) {
  programName() = argv[0];
  CLI::App app("A classifier that keeps learning and never forgets.", "atlas");
  app.set_version_flag("--version", "atlas " ATLAS_VERSION);
  app.require_subcommand(1);
  app.footer(
      "Examples:\n"
      "atlas train flowers.csv --out flowers.atlas\n"
      "atlas eval flowers.atlas more-flowers.csv\n"
      "atlas predict digits.atlas photo.jpg --digit");
  app.failure_message([](const CLI::App*, const CLI::Error& error) {
    return "atlas: " + printable(error.what()) + " (see --help)\n";
  });
  addTrain(app);
  addEval(app);
  addPredict(app);
  addReview(app);
  addPick(app);
  addInspect(app);
  addEdits(app);
  addBench(app);
  addLocks(app);
  addDownload(app);
  try {
    app.parse(argc, argv);
  } catch (const CLI::RuntimeError& stop) {  // The command has said why.
    return stop.get_exit_code();
  } catch (const CLI::ParseError& error) {
    return app.exit(error) == 0 ? 0 : 2;
  }
  if (!std::cout.flush()) fail("the output could not be written");
  return 0;
}

}  // namespace

int run(int argc, char** argv) {
  // A file past the size limit is then an error like a full disk, and its draft is removed.
  std::signal(SIGXFSZ, SIG_IGN);
  try {
    return parseAndRun(argc, argv);
  } catch (const std::bad_alloc&) {
    std::cerr << "atlas: out of memory\n";
  } catch (const std::exception& error) {
    std::cerr << "atlas: " << printable(error.what()) << '\n';
  }
  return 1;
}

}  // namespace atlas::cli
