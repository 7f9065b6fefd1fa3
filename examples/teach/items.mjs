// Usage: node classify.mjs "A SENTENCE"... or node classify.mjs FILE..., of pictures or sounds
// It needs the npm packages atlas-neuron and onnxruntime-web, with sharp for pictures or @audio/decode for sounds.
import { readFile } from "node:fs/promises";
import { Neuron } from "atlas-neuron";

const neuron = await Neuron.load(await readFile(new URL("neuron.atlas", import.meta.url)));
for (const item of process.argv.slice(2)) {
  const [{ label, probability, familiar }] = await neuron.predict([item]);
  console.log(`${familiar ? label : "none of these"}\t${probability.toFixed(4)}\t${item}`);
}
