// Finds ONNX Runtime, which is the user's to install: whoever has only tables needs none of it.
import { chosenPlaces } from "./files.js";
import { nodeFiles } from "./node.js";
import { once } from "./once.js";
import { importUnbundled } from "./optional.js";

export interface NetworkTensor {
  type: string;
  data: unknown;
  dims: readonly number[];
}

export interface Network {
  inputNames: readonly string[];
  outputNames: readonly string[];
  run(inputs: Record<string, unknown>, outputs: string[]): Promise<Record<string, NetworkTensor>>;
}

/** The part of it that is used here. */
interface Runtime {
  env: { wasm: { numThreads?: number; wasmPaths?: { wasm: string } } };
  InferenceSession: { create(model: Uint8Array, options: object): Promise<Network> };
  Tensor: new (type: string, data: unknown, dims: readonly number[]) => unknown;
}

const IN_PACKAGES = "../../onnxruntime-web/dist/ort.wasm.bundle.min.mjs";

function candidates(): string[] {
  const chosen = chosenPlaces()["ort.mjs"];
  if (chosen) return [chosen];
  if (nodeFiles()) return ["onnxruntime-node", "onnxruntime-web"];
  // Without a bundler, and on a CDN, the two packages lie side by side.
  return import.meta.url ? [Reflect.construct(URL, [IN_PACKAGES, import.meta.url]).href] : [];
}

export const loadRuntime = once(async () => {
  const runtime = await importUnbundled<Runtime>(candidates()).catch((cause: unknown) => {
    const where = nodeFiles() ? "" : `, and give locateFiles() its "ort.mjs" and "ort.wasm"`;
    throw new Error(`this input needs ONNX Runtime: npm install onnxruntime-web${where}`, {
      cause,
    });
  });
  const wasm = chosenPlaces()["ort.wasm"];
  if (wasm) runtime.env.wasm.wasmPaths = { wasm };
  // Its threads need headers that a static host does not send, and keep Node from ending.
  runtime.env.wasm.numThreads ??= 1;
  return runtime;
});
