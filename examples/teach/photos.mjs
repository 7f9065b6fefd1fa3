// Usage: node classify.mjs PICTURE...
// It needs the npm packages atlas-neuron, onnxruntime-web and sharp.
import { readFile } from "node:fs/promises";
import { Neuron } from "atlas-neuron";
import { InferenceSession, Tensor } from "onnxruntime-web";
import sharp from "sharp";

const beside = (name) => readFile(new URL(name, import.meta.url));
const model = await InferenceSession.create(await beside("model.onnx"));
// The model's output is named after the embedder. A neuron for any other is refused.
const [embedder] = model.outputNames;
const neuron = await Neuron.load(await beside("neuron.atlas"), { embedder });

for (const path of process.argv.slice(2)) {
  const rgba = sharp(path).autoOrient().toColourspace("srgb").ensureAlpha().raw();
  const { data, info } = await rgba.toBuffer({ resolveWithObject: true });
  const rows = await model.run({ pixels: new Tensor("uint8", data, [info.height, info.width, 4]) });
  const [{ label, probability, familiar }] = neuron.predict(rows[embedder]);
  console.log(`${familiar ? label : "none of these"}\t${probability.toFixed(4)}\t${path}`);
}
