// Usage: node items.js MODEL < ITEMS. The answers of a neuron and of a worker, as JSON.
import { readFileSync } from "node:fs";
import { Neuron } from "../../dist/index.js";
import { NeuronWorker } from "../../dist/worker.js";

const [file, items] = [readFileSync(process.argv[2]), JSON.parse(readFileSync(0, "utf8"))];
const answers = await (await Neuron.load(file)).predict(items);
const inWorker = await (await NeuronWorker.load(file)).predict(items.slice(0, 3));
console.log(JSON.stringify([answers, inWorker]));
