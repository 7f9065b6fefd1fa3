// Reads a digit that was drawn as strokes.
import { digitFromStrokes, Neuron } from "atlas-neuron";

const neuron = await Neuron.forDigits();
// biome-ignore format: one stroke of three points
const seven = await digitFromStrokes([[[10, 5], [60, 5], [25, 90]]]);
const [answer] = neuron.predict(seven);
console.log(`${answer.label}, with probability ${answer.probability.toFixed(3)}`);
