// What every app does: it reads one digit on its own thread and another in a worker.
import { digitFromStrokes, Neuron } from "atlas-neuron";
import { NeuronWorker } from "atlas-neuron/worker";

// biome-ignore format: strokes
const [seven, four] = [[[[10, 5], [60, 5], [25, 90]]], [[[20, 5], [10, 55], [70, 55]], [[55, 5], [55, 95]]]];

async function here() {
  return (await Neuron.forDigits()).classify(await digitFromStrokes(seven));
}

async function there() {
  const worker = await NeuronWorker.forDigits();
  const labels = await worker.classify(await worker.digitFromStrokes(four));
  worker.dispose();
  return labels;
}

/** "7 | 4", or the errors in their places. */
export async function read() {
  const answers = [here(), there()].map((answer) => answer.catch(String));
  return (await Promise.all(answers)).join(" | ");
}
