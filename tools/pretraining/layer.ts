import { readFileSync, writeFileSync } from "node:fs";
import { Neuron } from "atlas-neuron";

const [plane, count] = [32 * 32, 1000];
const inputSize = 3 * plane;

const batch = readFileSync(process.argv[2] ?? "");
if (batch.length % (inputSize + 1) !== 0 || batch.length < count * (inputSize + 1)) {
  throw new Error("expected a batch of CIFAR-10's binary version");
}
const images = Float32Array.from({ length: count * inputSize }, (_, i) => {
  const [image, at] = [Math.floor(i / inputSize), i % inputSize];
  const byte = batch[image * (inputSize + 1) + 1 + (at % 3) * plane + Math.floor(at / 3)];
  return (byte ?? 0) / 255;
});

// Small enough for a browser to answer at once after each lesson.
const neuron = await Neuron.create({ inputSize, input: "photographs", prototypes: 144 });
neuron.learn(images, new Array(count).fill("any"));
const file = neuron.blank().save({ bits: 16 });
writeFileSync(new URL("../../models/photographs.atlas", import.meta.url), file);
console.log(`${file.length} bytes`);
