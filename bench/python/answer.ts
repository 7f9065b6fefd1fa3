// Usage: node answer.ts neuron|worker MODEL < ITEMS. Prints the package's answers as JSON.
import { readFileSync } from "node:fs";
import { type ItemNeuron, Neuron } from "atlas-neuron";
import { NeuronWorker } from "atlas-neuron/worker";

const file = readFileSync(process.argv[3] as string);
const neuron = await (process.argv[2] === "worker"
  ? NeuronWorker.load(file)
  : Neuron.load<ItemNeuron>(file));
console.log(JSON.stringify(await neuron.predict(JSON.parse(readFileSync(0, "utf8")))));
