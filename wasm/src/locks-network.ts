// Runs the network of a perception machine's embedder.
import { unwrap } from "./checks.js";
import { builtInRecipe, loadPreparing } from "./embedder.js";
import { filesOf } from "./model-files.js";
import { loadRuntime, type Network, type NetworkTensor } from "./onnx-runtime.js";
import type { PretrainedOptions } from "./types.js";

/** A picture or an example in the core, which says what the network must run for it. */
export interface Wanting {
  wanted(): unknown;
  take(features: unknown): unknown;
}

const opened = new Map<string, Promise<PatchNetwork>>();

export class PatchNetwork {
  readonly #session: Network;
  #queue: Promise<unknown> = Promise.resolve();

  private constructor(session: Network) {
    this.#session = session;
  }

  /** Each is opened once, and downloaded if need be. */
  static open(name: string, options: PretrainedOptions): Promise<PatchNetwork> {
    const opening = opened.get(name) ?? PatchNetwork.#open(name, options);
    opened.set(name, opening);
    opening.catch(() => opened.delete(name));
    return opening;
  }

  static async #open(name: string, options: PretrainedOptions): Promise<PatchNetwork> {
    const { InferenceSession } = await loadRuntime();
    const recipe = await builtInRecipe(name);
    if (!recipe) throw new Error(`there is no embedder "${name}"`);
    const { weights } = await filesOf(recipe, options);
    const graph = (await loadPreparing()).patchGraph(name);
    const externalData = [{ path: "weights", data: weights }];
    return new PatchNetwork(
      await InferenceSession.create(graph, { externalData, enableMemPattern: false }),
    );
  }

  /** Runs all that is wanted, after whatever was asked before. */
  serve(wanting: Wanting): Promise<void> {
    const served = this.#queue.then(() => this.#serve(wanting));
    this.#queue = served.catch(() => {});
    return served;
  }

  async #serve(wanting: Wanting) {
    const { Tensor } = await loadRuntime();
    const name = this.#session.inputNames[0] as string;
    for (;;) {
      const input = unwrap(wanting.wanted()) as Omit<NetworkTensor, "type"> | undefined;
      if (!input) return;
      const pixels = new Tensor("float32", input.data, input.dims);
      const { patches } = await this.#session.run({ [name]: pixels }, ["patches"]);
      unwrap(wanting.take(patches?.data));
    }
  }
}
