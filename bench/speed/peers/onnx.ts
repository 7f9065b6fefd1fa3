// ONNX Runtime Web on WebAssembly SIMD, with one thread and every graph optimisation.
import wasmUrl from "onnxruntime-web/ort-wasm-simd-threaded.wasm?url";
import { env, InferenceSession, Tensor } from "onnxruntime-web/wasm";
import { classes, inputSize } from "./mnist.ts";
import { Graph } from "./onnx-graph.ts";
import type { PaperWeights, PlusWeights, Weights } from "./weights.ts";

env.wasm.numThreads = 1;
env.wasm.wasmPaths = { wasm: wasmUrl };

/** Reduces each class's run of `size` values in a row to one. */
function byClass(g: Graph, reduction: string, x: string, size: number): string {
  const runs = g.node("Reshape", [x, g.integers(-1, size)]);
  return g.node("Reshape", [g.node(reduction, [runs, g.integers(1)]), g.integers(-1, classes)]);
}

function paper(g: Graph, weights: PaperWeights): string {
  const codes = g.dense(g.input, weights.code);
  const best = byClass(
    g,
    "ReduceMax",
    g.dense(codes, weights.landmarks),
    weights.landmarks.outputs / classes,
  );
  const squares = (x: string) => g.node("Mul", [x, x]);
  const length = g.node("Sqrt", [g.node("ReduceSum", [squares(codes), g.integers(1)])]);
  const explained = byClass(
    g,
    "ReduceSum",
    squares(g.dense(g.input, weights.along)),
    weights.directions,
  );
  const chart = g.node("Add", [explained, g.dense(g.input, weights.means)]);
  return g.node("Add", [
    g.node("Div", [best, length]),
    g.node("Mul", [chart, g.floats([weights.chartWeight], [])]),
  ]);
}

function plus(g: Graph, weights: PlusWeights): string {
  // The squares of the roots are the pixels.
  const x = g.node("Sqrt", [
    g.node("Div", [g.input, g.node("ReduceSum", [g.input, g.integers(1)])]),
  ]);
  const along = g.dense(x, weights.along);
  const nearest = weights.landmarks.map((layer, label) => {
    const bounds = [label * weights.directions, (label + 1) * weights.directions, 1];
    const z = g.node("Slice", [along, ...bounds.map((bound) => g.integers(bound))]);
    return g.node("ReduceMax", [g.dense(z, layer), g.integers(1)]);
  });
  return g.node("Add", [g.node("Concat", nearest, { axis: 1 }), g.dense(x, weights.means)]);
}

/** Scores one page with these weights. */
export async function scorerOf(weights: Weights) {
  const g = new Graph();
  const scores = weights.preset === "paper" ? paper(g, weights) : plus(g, weights);
  const output = g.node("ArgMax", [scores], { axis: 1 });
  const session = await InferenceSession.create(g.encode(inputSize, output), {
    executionProviders: ["wasm"],
    graphOptimizationLevel: "all",
  });
  return async (images: Float32Array) => {
    const rows = new Tensor("float32", images, [images.length / inputSize, inputSize]);
    return (await session.run({ [g.input]: rows }))[output]?.data ?? [];
  };
}
