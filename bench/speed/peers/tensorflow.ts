// TensorFlow.js on its WebAssembly back end, with SIMD and in production mode.
import { setWasmPaths } from "@tensorflow/tfjs-backend-wasm";
import plainUrl from "@tensorflow/tfjs-backend-wasm/dist/tfjs-backend-wasm.wasm?url";
import simdUrl from "@tensorflow/tfjs-backend-wasm/dist/tfjs-backend-wasm-simd.wasm?url";
import threadedUrl from "@tensorflow/tfjs-backend-wasm/dist/tfjs-backend-wasm-threaded-simd.wasm?url";
import * as tf from "@tensorflow/tfjs-core";
import "@tensorflow/tfjs-core/dist/public/chained_ops/register_all_chained_ops";
import "@tensorflow/tfjs-core/dist/register_all_gradients";
import { initializers, layers, sequential } from "@tensorflow/tfjs-layers";
import type { Classify, Pupil, Runtime } from "../page/contenders.ts";
import { classes, inputSize } from "../page/mnist.ts";
import type { Layer, PaperWeights, PlusWeights } from "../page/weights.ts";

tf.enableProdMode();
setWasmPaths({
  "tfjs-backend-wasm.wasm": plainUrl,
  "tfjs-backend-wasm-simd.wasm": simdUrl,
  "tfjs-backend-wasm-threaded-simd.wasm": threadedUrl,
});
export const ready = tf.setBackend("wasm").then((started) => {
  if (!started || !tf.env().getBool("WASM_HAS_SIMD_SUPPORT"))
    throw new Error("TensorFlow.js has no SIMD");
});

type Step = (x: tf.Tensor) => tf.Tensor;

/** Two-dimensional, fused and untransposed: the form that goes to XNNPACK, which keeps it packed. */
function dense({ inputs, outputs, weights, bias }: Layer): Step {
  const constants = { b: tf.tensor2d(weights, [inputs, outputs]), bias: tf.tensor1d(bias) };
  return (a) => tf.fused.matMul({ a, ...constants });
}

/** The largest of each run of `size`. Pooling has SIMD in this back end, and `max` has none. */
function largest(x: tf.Tensor, size: number): tf.Tensor {
  const lanes = size % 8 === 0 ? 8 : 1;
  const pooled = tf.maxPool(
    x.reshape<tf.Tensor4D>([-1, 1, size / lanes, lanes]),
    [1, size / lanes],
    1,
    "valid",
  );
  return pooled.max(3).reshape([x.shape[0] ?? 0, -1]);
}

const lengths: Step = (x) => x.square().sum(1, true).sqrt();

function paper(weights: PaperWeights): Step {
  const [code, landmarks] = [dense(weights.code), dense(weights.landmarks)];
  const [along, means] = [dense(weights.along), dense(weights.means)];
  const chartWeight = tf.scalar(weights.chartWeight);
  return (x) => {
    const codes = code(x);
    const similarity = largest(landmarks(codes), weights.landmarks.outputs / classes).div(
      lengths(codes),
    );
    const explained = along(x).square().reshape([-1, classes, weights.directions]).sum(2);
    return similarity.add(explained.add(means(x)).mul(chartWeight));
  };
}

function plus(weights: PlusWeights): Step {
  const [along, means] = [dense(weights.along), dense(weights.means)];
  const landmarks = weights.landmarks.map((layer) => {
    const nearness = dense(layer);
    return (z: tf.Tensor) => largest(nearness(z), layer.outputs);
  });
  return (pixels) => {
    // The squares of the roots are the pixels.
    const x = pixels.div(pixels.sum(1, true)).sqrt();
    const nearest = tf.split(along(x), classes, 1).map((z, label) => landmarks[label]?.(z) ?? z);
    return tf.concat(nearest, 1).add(means(x));
  };
}

const rows = (images: Float32Array) => tf.tensor2d(images, [images.length / inputSize, inputSize]);
const classifier =
  (scores: Step): Classify =>
  (images) =>
    tf.tidy(() => scores(rows(images)).argMax(1).dataSync());

export const tensorflow: Runtime = {
  async scorer(weights) {
    await ready;
    return classifier(weights.preset === "paper" ? paper(weights) : plus(weights));
  },
  async product(constant, size) {
    await ready;
    const [a, b] = [tf.tensor2d(constant, [size, size]), tf.tensor2d(constant, [size, size])];
    return () => tf.matMul(a, b).dispose();
  },
};

/** 784–100–100–10. */
export async function network(optimizer: "sgd" | "adam", rate: number): Promise<Pupil> {
  await ready;
  const model = sequential({
    layers: [100, 100, classes].map((units, depth) =>
      layers.dense({
        units,
        inputDim: depth === 0 ? inputSize : undefined,
        activation: units === classes ? "linear" : "relu",
        kernelInitializer: initializers.glorotUniform({ seed: depth + 1 }),
      }),
    ),
  });
  model.compile({
    optimizer: tf.train[optimizer](rate),
    loss: tf.losses.softmaxCrossEntropy,
  });
  return {
    async learn({ images, labels }) {
      const [x, y] = tf.tidy(
        () => [rows(images), tf.oneHot(tf.tensor1d(labels, "int32"), classes)] as const,
      );
      await model.trainOnBatch(x, y);
      tf.dispose([x, y]);
    },
    classify: classifier((x) => model.predictOnBatch(x) as tf.Tensor),
  };
}
