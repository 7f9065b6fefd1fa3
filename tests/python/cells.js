// Usage: node cells.js < CASES. For each case of test_cells.py, the answers and notes, or the error.
import { readFileSync } from "node:fs";
import { Neuron } from "../../dist/index.js";

const results = {};
for (const [name, { lessons, asked, categories }] of Object.entries(
  JSON.parse(readFileSync(0, "utf8")),
)) {
  const neuron = await Neuron.create({ input: "table" });
  try {
    const notes = lessons.flatMap(
      ([rows, labels]) => neuron.learn(rows, labels, { categoryColumns: categories }).notes,
    );
    results[name] = [neuron.classify(asked), notes.join("; ")];
  } catch (error) {
    results[name] = [null, error.message];
  }
}
console.log(JSON.stringify(results));
