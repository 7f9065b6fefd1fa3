// Starts worker-main.js in a browser's worker or in Node's. Comlink is not used for this, since a
// plain script tag could not resolve a dependency.
import { ADVICE, chosenPlaces, leftByVite, locate } from "./files.js";
import type { Reply, Request } from "./messages.js";
import { nodeThreads } from "./node.js";

export interface Thread {
  send(request: Request): void;
  /** Node stays alive for a busy thread, and not for an idle one. */
  setBusy(busy: boolean): void;
  end(): void;
}

const SCRIPT = "worker-main.js";

// Bundlers would take a plainer form for a file to copy, and ship the script a second time.
const besideThis = () => Reflect.construct(URL, [SCRIPT, import.meta.url]) as URL;

/** The script's address, unless the bundler is the one to know it. */
function knownScript(): URL | undefined {
  if (chosenPlaces()[SCRIPT] || !import.meta.url) return locate(SCRIPT, besideThis);
  const unbundled = /^https?:.*\/thread\.js(\?|$)/.test(import.meta.url);
  if (unbundled && besideThis().origin !== location.origin) return besideThis();
  // Vite 8 has a cache too, but corrects the addresses in it, as this one shows.
  const left = leftByVite(new URL("./atlas.wasm", import.meta.url));
  return left && new URL(SCRIPT, left);
}

const notStarted = (why: string) => new Error(`the worker could not be loaded: ${why}.\n${ADVICE}`);

function startInBrowser(): Worker {
  const script = knownScript();
  if (script) {
    if (script.origin === location.origin) return new Worker(script, { type: "module" });
    // A worker must have the page's origin, as a blob does. It may import from any other.
    const blob = new Blob([`import ${JSON.stringify(script.href)};`], { type: "text/javascript" });
    return new Worker(URL.createObjectURL(blob), { type: "module" });
  }
  try {
    // Bundlers find the script by this very form.
    return new Worker(new URL("./worker-main.js", import.meta.url), { type: "module" });
  } catch (error) {
    throw notStarted(String(error));
  }
}

export function startThread(hear: (reply: Reply) => void, fail: (error: Error) => void): Thread {
  const threads = nodeThreads();
  if (threads) {
    // Options such as --input-type are for the main script, and would stop this one.
    const worker = new threads.Worker(locate(SCRIPT, besideThis), { execArgv: [] });
    worker.on("message", hear).on("error", (error: NodeJS.ErrnoException) => {
      fail(error.code?.endsWith("MODULE_NOT_FOUND") ? notStarted(error.message) : error);
    });
    return {
      send: (request) => worker.postMessage(request),
      setBusy: (busy) => (busy ? worker.ref() : worker.unref()),
      end: () => worker.terminate(),
    };
  }
  const worker = startInBrowser();
  worker.onmessage = (event) => hear(event.data);
  worker.onerror = ({ message }) =>
    fail(message ? new Error(message) : notStarted(`${SCRIPT} did not arrive`));
  return {
    send: (request) => worker.postMessage(request),
    setBusy: () => {},
    end: () => worker.terminate(),
  };
}
