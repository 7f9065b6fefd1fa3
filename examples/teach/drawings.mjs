// Usage: node classify.mjs "[[[10, 10], [50, 90], [90, 10]]]"...
// A drawing is a list of strokes, each a list of [x, y] in any unit, with y pointing down.
// It needs the npm package atlas-neuron.
import { readFile } from "node:fs/promises";
import { digitFromStrokes, Neuron } from "atlas-neuron";

const file = await readFile(new URL("neuron.atlas", import.meta.url));
const neuron = await Neuron.load(file, { embedder: "digitFromStrokes" });

for (const strokes of process.argv.slice(2)) {
  const row = await digitFromStrokes(JSON.parse(strokes));
  const [{ label, probability, familiar }] = neuron.predict(row);
  console.log(`${familiar ? label : "none of these"}\t${probability.toFixed(4)}\t${strokes}`);
}
