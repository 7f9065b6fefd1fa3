// Usage: node webassembly.js MODEL < JOB. Answers the job's `test` rows as JSON, with MODEL. If the
// job has `options`, it first makes MODEL from the job's `rows` and `labels`.
import { readFileSync, writeFileSync } from "node:fs";
import { Neuron } from "../../dist/index.js";

const model = process.argv[2];
const { options, rows, labels, test } = JSON.parse(readFileSync(0, "utf8"));
if (options) {
  const fresh = await Neuron.create(options);
  fresh.learn(rows, labels);
  fresh.flush();
  writeFileSync(model, fresh.save());
}
const neuron = await Neuron.load(readFileSync(model));
console.log(JSON.stringify(neuron.predict(test), ["label", "probability", "familiar"]));
