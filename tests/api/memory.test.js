// A neuron that fills much of WebAssembly's 2 GB.
import assert from "node:assert/strict";
import { test } from "node:test";
import { Neuron } from "atlas-neuron";

const inputSize = 2 ** 18;

test("a neuron that has filled the memory is unchanged by the failure, saves and opens", async () => {
  const neuron = await Neuron.create({ inputSize, directions: 0, landmarks: 1, vote: "hand-set" });
  const example = Float32Array.from({ length: inputSize }, (_, i) => (i % 7) / 7);
  let taught = 0;
  assert.throws(() => {
    for (; ; taught++) neuron.learn(example, [`class ${taught}`], { page: "new" });
  }, /out of memory/);
  assert.deepEqual([neuron.labels.length, neuron.pages], [taught, taught]);

  const bytes = neuron.save();
  // Far more than half, so the module cannot have held the file beside the neuron.
  assert.ok(bytes.length > 1.4e9, `${bytes.length} bytes`);
  neuron.dispose();
  const again = await Neuron.load(bytes);
  assert.equal(again.labels.length, taught);
});
