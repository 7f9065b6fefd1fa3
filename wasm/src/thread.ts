// Starts worker-main.js in a browser's worker or in Node's. Comlink is not used for this, since a
// plain script tag could not resolve a dependency.
import { nodeThreads } from "./node-threads.js";
import type { Reply, Request } from "./worker-main.js";

export interface Thread {
  send(request: Request): void;
  /** Node stays alive for a busy thread, and not for an idle one. */
  setBusy(busy: boolean): void;
  end(): void;
}

export function startThread(hear: (reply: Reply) => void, fail: (error: Error) => void): Thread {
  const threads = nodeThreads();
  if (threads) {
    // Through a variable, or a bundler would copy the script a second time.
    const script = "./worker-main.js";
    // Options such as --input-type are for the main script, and would stop this one.
    const worker = new threads.Worker(new URL(script, import.meta.url), { execArgv: [] });
    worker.on("message", hear).on("error", fail);
    return {
      send: (request) => worker.postMessage(request),
      setBusy: (busy) => (busy ? worker.ref() : worker.unref()),
      end: () => worker.terminate(),
    };
  }
  // Bundlers find the script by this very form.
  const worker = new Worker(new URL("./worker-main.js", import.meta.url), { type: "module" });
  worker.onmessage = (event) => hear(event.data);
  worker.onerror = (event) => fail(new Error(event.message || "the worker could not be loaded"));
  return {
    send: (request) => worker.postMessage(request),
    setBusy: () => {},
    end: () => worker.terminate(),
  };
}
