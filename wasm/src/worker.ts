/**
 * The neuron in a worker of its own.
 *
 * @module atlas-neuron/worker
 */
import { checkOptions } from "./checks.js";
import { chosenPlaces } from "./files.js";
import type { Listener } from "./listener.js";
import { type Reply, receivedError, sendable } from "./messages.js";
import { startThread, type Thread } from "./thread.js";
import type { LoadOptions, NeuronOptions, PretrainedOptions } from "./types.js";
import type { Calls } from "./worker-main.js";

export { locateFiles } from "./files.js";
export type * from "./types.js";

type Later<Call> = Call extends (...args: infer Args) => infer Result
  ? (...args: Args) => Promise<Awaited<Result>>
  : never;

/** A message cannot carry a function. */
const withoutProgress = (options?: PretrainedOptions) =>
  options?.onProgress ? { ...options, onProgress: undefined } : options;

/**
 * A neuron in a worker of its own, in a page or in Node, so that learning never stalls the caller.
 * Its methods are those of `Neuron`, as promises, but for `clone` and `blank`. `state` gives the
 * properties, and methods such as `setPrecision` set them. Calls run in the order they were made,
 * on copies of their arguments.
 */
export class NeuronWorker {
  readonly #thread: Thread;
  readonly #waiting = new Map<
    number,
    { resolve(result: unknown): void; reject(error: Error): void }
  >();
  #calls = 0;
  #failure: Error | undefined;

  private constructor(onProgress?: PretrainedOptions["onProgress"]) {
    this.#thread = startThread(
      (reply) => ("progress" in reply ? onProgress?.(...reply.progress) : this.#settle(reply)),
      (error) => this.#close(error),
    );
  }

  static async create(options: NeuronOptions): Promise<NeuronWorker> {
    return new NeuronWorker(options?.onProgress).#open("create", [withoutProgress(options)]);
  }

  static async load(file: Uint8Array | ArrayBuffer, options?: LoadOptions): Promise<NeuronWorker> {
    return new NeuronWorker(options?.onProgress).#open("load", [file, withoutProgress(options)]);
  }

  static async forDigits(options: PretrainedOptions = {}): Promise<NeuronWorker> {
    checkOptions(options, ["onProgress"]);
    return new NeuronWorker(options.onProgress).#open("forDigits", []);
  }

  static async forPhotographs(): Promise<NeuronWorker> {
    return new NeuronWorker().#open("forPhotographs", []);
  }

  readonly learn = this.#remote("learn");
  readonly unlearn = this.#remote("unlearn");
  readonly addClasses = this.#remote("addClasses");
  readonly embed = this.#remote("embed");
  readonly events = this.#remote("events");
  readonly flush = this.#remote("flush");
  readonly predict = this.#remote("predict");
  readonly classify = this.#remote("classify");
  readonly accuracy = this.#remote("accuracy");
  readonly review = this.#remote("review");
  readonly pick = this.#remote("pick");
  readonly explain = this.#remote("explain");
  readonly importances = this.#remote("importances");
  readonly nearest = this.#remote("nearest");
  readonly chart = this.#remote("chart");
  readonly morph = this.#remote("morph");
  readonly prototypes = this.#remote("prototypes");
  readonly describe = this.#remote("describe");
  readonly columns = this.#remote("columns");
  // Inferred, its type would be written in a form that needs TypeScript 5.7.
  readonly save: Later<Calls["save"]> = this.#remote("save");
  /** Takes the bytes that another neuron has saved. */
  readonly merge = this.#remote("merge");
  readonly forgetPage = this.#remote("forgetPage");
  readonly forgetLabel = this.#remote("forgetLabel");
  readonly renameLabel = this.#remote("renameLabel");
  readonly joinLabels = this.#remote("joinLabels");
  readonly setFamiliarShare = this.#remote("setFamiliarShare");
  readonly setClassWeight = this.#remote("setClassWeight");
  readonly setPrecision = this.#remote("setPrecision");
  /** What are properties of `Neuron`: `labels`, `pages`, `floats` and so on. */
  readonly state = this.#remote("state");
  readonly digitFromStrokes = this.#remote("digitFromStrokes");
  readonly digitFromImage = this.#remote("digitFromImage");
  readonly rowFromImage = this.#remote("rowFromImage");

  /** As `ItemNeuron.listen`. */
  async listen(): Promise<Pick<Listener, "hear" | "end">> {
    const listener = await this.#remote("listen")();
    return {
      hear: (sound) => this.#remote("hear")(listener, sound),
      end: () => this.#remote("end")(listener),
    };
  }

  /** Ends the worker. Calls under way reject, and so do later ones. */
  dispose(): void {
    this.#close(new Error("the neuron has been disposed"));
  }

  #remote<Name extends keyof Calls>(method: Name): Later<Calls[Name]> {
    return ((...args: unknown[]) => this.#call(method, args)) as Later<Calls[Name]>;
  }

  async #open(method: keyof Calls, args: unknown[]): Promise<this> {
    try {
      await Promise.all([this.#call("locateFiles", [chosenPlaces()]), this.#call(method, args)]);
      return this;
    } catch (error) {
      this.dispose();
      throw error;
    }
  }

  #call(method: string, args: unknown[]): Promise<unknown> {
    return new Promise((resolve, reject) => {
      if (this.#failure) throw this.#failure;
      const id = this.#calls++;
      this.#thread.send({ id, method, args: args.map((arg) => sendable(arg)) });
      this.#waiting.set(id, { resolve, reject });
      this.#thread.setBusy(true);
    });
  }

  #settle(reply: Extract<Reply, { id: number }>): void {
    const call = this.#waiting.get(reply.id);
    this.#waiting.delete(reply.id);
    this.#thread.setBusy(this.#waiting.size > 0);
    if ("error" in reply) call?.reject(receivedError(reply.error));
    else call?.resolve(reply.result);
  }

  #close(failure: Error): void {
    this.#failure ??= failure;
    this.#thread.end();
    for (const { reject } of this.#waiting.values()) reject(failure);
    this.#waiting.clear();
  }
}
