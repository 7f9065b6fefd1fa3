// Reads a digit that was drawn as strokes.
#include <atlas/atlas.hpp>
#include <iostream>

int main(int argc, char** argv) try {
  const atlas::Neuron neuron = atlas::loadNeuron(argc > 1 ? argv[1] : "digits.atlas");
  const std::vector<atlas::Stroke> strokes{{{10, 5}, {60, 5}, {25, 90}}};
  const std::vector<float> digit = atlas::digitFromStrokes(strokes);
  const atlas::Answer answer = neuron.predict(atlas::asConstView(digit)).front();
  std::cout << neuron.labels()[answer.label] << ", with probability " << answer.probability << '\n';
} catch (const std::exception& error) {
  std::cerr << error.what() << '\n';
  return 1;
}
