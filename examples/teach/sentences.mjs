// Usage: node classify.mjs "A SENTENCE"...
// It needs the npm packages atlas-neuron, onnxruntime-web and @huggingface/tokenizers.
import { readFile } from "node:fs/promises";
import { Tokenizer } from "@huggingface/tokenizers";
import { Neuron } from "atlas-neuron";
import { InferenceSession, Tensor } from "onnxruntime-web";

const beside = (name) => readFile(new URL(name, import.meta.url));
const tokenizer = new Tokenizer(JSON.parse(await beside("tokenizer.json")), {});
const model = await InferenceSession.create(await beside("model.onnx"));
// The model's output is named after the embedder. A neuron for any other is refused.
const [embedder] = model.outputNames;
const neuron = await Neuron.load(await beside("neuron.atlas"), { embedder });

for (const sentence of process.argv.slice(2)) {
  const { ids } = tokenizer.encode(sentence);
  const rows = await model.run({ tokens: new Tensor("int64", ids, [1, ids.length]) });
  const [{ label, probability, familiar }] = neuron.predict(rows[embedder]);
  console.log(`${familiar ? label : "none of these"}\t${probability.toFixed(4)}\t${sentence}`);
}
