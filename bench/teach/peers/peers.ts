// TensorFlow.js's two ways to teach on top of a model, each under several settings.

import tf from "@tensorflow/tfjs";
import "@tensorflow/tfjs-backend-wasm";
import knn from "@tensorflow-models/knn-classifier";
import type { Contender, Guess, Peers } from "../contender.ts";

tf.enableProdMode();
await tf.setBackend("wasm");

const nearestNeighbours =
  (k: number): Contender =>
  async (rows, labels, asked) => {
    const classifier = knn.create();
    for (const [i, row] of rows.entries())
      tf.tidy(() => classifier.addExample(tf.tensor(row), labels[i] as string));
    const guesses: Guess[] = [];
    for (const row of asked) {
      const input = tf.tensor(row);
      const { label, confidences } = await classifier.predictClass(input, k);
      guesses.push({ label, confidence: confidences[label] as number });
      input.dispose();
    }
    classifier.dispose();
    return guesses;
  };

/** As Teachable Machine's: 100 hidden units, Adam, batches of 16 and 50 epochs. */
const head =
  (rate: number): Contender =>
  async (rows, labels, asked) => {
    const names = [...new Set(labels)];
    const kernelInitializer = tf.initializers.varianceScaling({ seed: 1 });
    const model = tf.sequential({
      layers: [
        tf.layers.dense({
          inputShape: [rows[0]?.length ?? 0],
          units: 100,
          activation: "relu",
          kernelInitializer,
        }),
        tf.layers.dense({
          units: names.length,
          activation: "softmax",
          useBias: false,
          kernelInitializer,
        }),
      ],
    });
    model.compile({ optimizer: tf.train.adam(rate), loss: "categoricalCrossentropy" });
    const targets = tf.oneHot(
      labels.map((label) => names.indexOf(label)),
      names.length,
    );
    await model.fit(tf.tensor(rows), targets, { epochs: 50, batchSize: 16, verbose: 0 });
    const shares = (model.predict(tf.tensor(asked)) as tf.Tensor2D).arraySync();
    return shares.map((row) => {
      const confidence = Math.max(...row);
      return { label: names[row.indexOf(confidence)] as string, confidence };
    });
  };

export const peers: Peers = {
  "TensorFlow.js kNN": Object.fromEntries(
    [1, 3, 5, 10].map((k) => [`k = ${k}`, nearestNeighbours(k)]),
  ),
  "A head of 100 units": Object.fromEntries(
    [0.001, 0.01].map((rate) => [`rate ${rate}`, head(rate)]),
  ),
};
