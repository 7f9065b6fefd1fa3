#include "run.hpp"

int main(int argc, char** argv) {
  atlas::setDownload(atlas::cli::downloadWithBar);
  return atlas::cli::run(argc, argv);
}
