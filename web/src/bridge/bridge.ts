import { type Remote, wrap } from "comlink";
import { simd } from "wasm-feature-detect";
import { MOST_SILENCE_MS } from "../data/download";

/** A worker's script is small, but there is no seeing how much of it has arrived. */
const MOST_START_MS = 2 * MOST_SILENCE_MS;
const NO_SCRIPT = "A script of the page could not be downloaded";

/** Typed calls into a worker. Comlink alone would wait for ever on one that failed to start. */
export class Bridge<Api> {
  readonly #worker: Worker;
  readonly #api: Remote<Api>;
  readonly #waiting = new Set<(error: Error) => void>();
  #failure?: Error;
  #startTimer?: ReturnType<typeof setTimeout>;

  constructor(worker: Worker) {
    this.#worker = worker;
    this.#api = wrap<Api>(worker);
    worker.onerror = (event) => {
      this.#fail(event.message || NO_SCRIPT);
    };
    this.#watchStart();
  }

  call<Result>(use: (api: Remote<Api>) => Promise<Result>): Promise<Result> {
    if (this.#failure) return Promise.reject(this.#failure);
    return new Promise((resolve, reject) => {
      this.#waiting.add(reject);
      use(this.#api)
        .then(resolve, reject)
        .finally(() => this.#waiting.delete(reject));
    });
  }

  /** Ends the worker, with its downloads and its memory. Calls under way fail. */
  close() {
    this.#worker.terminate();
    // Comlink keeps the worker until its proxy is collected, and this handler keeps the proxy.
    this.#worker.onerror = null;
    this.#fail("The worker has been closed");
  }

  /** Comlink answers for any property, as soon as the worker's script has run. */
  #watchStart() {
    const giveUp = () => this.#fail(`${NO_SCRIPT}: the server does not answer`);
    this.#startTimer = setTimeout(giveUp, MOST_START_MS);
    const { started } = this.#api as unknown as Remote<{ started: undefined }>;
    void started.then(() => clearTimeout(this.#startTimer));
  }

  #fail(cause: string) {
    clearTimeout(this.#startTimer);
    this.#failure = new Error(cause);
    for (const reject of this.#waiting) reject(this.#failure);
  }
}

/** Asked before a worker starts: the module's own complaint would be about an opcode. */
export async function requireSimd() {
  if (await simd().catch(() => false)) return;
  throw new Error("This browser lacks WebAssembly SIMD. Please update it, or try another.");
}
