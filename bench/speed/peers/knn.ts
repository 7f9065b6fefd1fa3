// TensorFlow.js's nearest-neighbour classifier, on the WebAssembly back end.
import * as tf from "@tensorflow/tfjs-core";
import { create } from "@tensorflow-models/knn-classifier";
import { type Ask, type Embedding, width } from "../page/embeddings.ts";
import { ready } from "./tensorflow.ts";

export async function nearestNeighbours(lesson: Embedding[]): Promise<Ask> {
  await ready;
  const classes = [...Map.groupBy(lesson, ({ label }) => label)].map(([label, own]) => {
    const numbers = own.flatMap(({ row }) => [...row]);
    return [label, tf.tensor2d(numbers, [own.length, width])] as const;
  });
  const classifier = create();
  classifier.setClassifierDataset(Object.fromEntries(classes));
  return async (row) => {
    const input = tf.tensor1d(row);
    const { label } = await classifier.predictClass(input, 1);
    input.dispose();
    return label;
  };
}
