import { type Remote, wrap } from "comlink";

/** Typed calls into a worker. Comlink alone would wait for ever on one that failed to start. */
export class Bridge<Api> {
  readonly #worker: Worker;
  readonly #api: Remote<Api>;
  readonly #waiting = new Set<(error: Error) => void>();
  #failure?: Error;

  constructor(worker: Worker) {
    this.#worker = worker;
    this.#api = wrap<Api>(worker);
    worker.addEventListener("error", (event) => {
      this.#failure = new Error(event.message || "A script of the page could not be downloaded");
      for (const reject of this.#waiting) reject(this.#failure);
    });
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

  /** Ends the worker, with its downloads and its memory. Calls under way never return. */
  close() {
    this.#worker.terminate();
  }
}

export function causeOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}
