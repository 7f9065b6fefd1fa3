#include <algorithm>
#include <iostream>
#include <thread>

#include "atlas/math/threads.hpp"
#include "commands.hpp"

namespace atlas::cli {

void addThreadsOption(CLI::App& command) {
  // A step has about ten tasks, one per class, so more threads than this mostly wait.
  constexpr unsigned kMostByDefault = 8;
  command
      .add_option_function<size_t>("--threads", setThreads, "Threads to use; results are the same")
      ->check(CLI::Range(1, 256))
      ->default_val(std::clamp(std::thread::hardware_concurrency(), 1U, kMostByDefault))
      ->force_callback();
}

namespace {

int run(int argc, char** argv) {
  CLI::App app("A classifier that keeps learning and never forgets.", "atlas");
  app.set_version_flag("--version", "atlas " ATLAS_VERSION);
  app.require_subcommand(1);
  app.failure_message([](const CLI::App*, const CLI::Error& error) {
    return std::string("atlas: ") + error.what() + " (see --help)\n";
  });
  addTrain(app);
  addEval(app);
  addInspect(app);
  addMerge(app);
  addForget(app);
  addBench(app);
  try {
    app.parse(argc, argv);
  } catch (const CLI::ParseError& error) {
    return app.exit(error) == 0 ? 0 : 2;
  }
  return 0;
}

}  // namespace
}  // namespace atlas::cli

int main(int argc, char** argv) {
  try {
    return atlas::cli::run(argc, argv);
  } catch (const std::bad_alloc&) {
    std::cerr << "atlas: out of memory\n";
  } catch (const std::exception& error) {
    std::cerr << "atlas: " << error.what() << '\n';
  }
  return 1;
}
