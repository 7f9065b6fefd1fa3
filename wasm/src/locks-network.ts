// Runs the network of a perception machine's embedder.
import { refuse, unwrap } from "./checks.js";
import { builtInRecipe } from "./embedder.js";
import { inTurns } from "./in-turn.js";
import type { NetworkOptions } from "./locks-types.js";
import { filesOf, sha256 } from "./model-files.js";
import { loadRuntime, type Network } from "./onnx-runtime.js";
import { loadPreparing } from "./preparing.js";

/** A picture or an example in the core, which says what the network must run for it. */
export interface Wanting {
  wanted(): unknown;
  take(features: unknown): unknown;
}

interface Input {
  data: Float32Array<ArrayBuffer>;
  dims: number[];
}

const opened = new Map<string, Promise<Network>>();
/** ONNX Runtime runs one pass at a time. */
const inTurn = inTurns();

async function download(name: string, options: NetworkOptions): Promise<Network> {
  const { InferenceSession } = await loadRuntime();
  const recipe = await builtInRecipe(name);
  if (!recipe) throw new Error(`there is no embedder "${name}"`);
  const { weights } = await filesOf(recipe, options);
  const externalData = [{ path: "weights", data: weights }];
  const graph = (await loadPreparing()).patchGraph(name);
  return InferenceSession.create(graph, { externalData, enableMemPattern: false });
}

async function run(network: Network, { data, dims }: Input) {
  const { Tensor } = await loadRuntime();
  const inputs = { [network.inputNames[0] as string]: new Tensor("float32", data, dims) };
  const { patches } = await inTurn(() => network.run(inputs, ["patches"]));
  return patches?.data as Float32Array;
}

/** Runs all that is wanted. */
export type Serve = (wanting: Wanting) => Promise<void>;

/** Each network is opened once, and downloaded if need be. */
export async function openNetwork(name: string, options: NetworkOptions): Promise<Serve> {
  const { cache } = options;
  if (cache !== undefined && !(cache instanceof Map)) refuse("cache", "a Map", cache);
  const opening = opened.get(name) ?? download(name, options);
  opened.set(name, opening);
  opening.catch(() => opened.delete(name));
  const network = await opening;
  return async (wanting) => {
    for (;;) {
      const input = unwrap(wanting.wanted()) as Input | undefined;
      if (!input) return;
      const key = cache && (await sha256(new Uint8Array(input.data.buffer)));
      const features = (key && cache.get(key)) || (await run(network, input));
      unwrap(wanting.take(features));
      if (key) cache.set(key, features);
    }
  };
}
