import { digitsBytes, pretrainedBytes } from "./pretrained-size.js";
import type { PretrainedOptions } from "./types.js";

interface NodeProcess {
  getBuiltinModule(name: "node:fs/promises"): { readFile(url: URL): Promise<Uint8Array> };
}

// Not an import, which every bundler would try to resolve for the browser.
function readLocal(url: URL): Promise<Uint8Array> {
  const { process } = globalThis as unknown as { process: NodeProcess };
  return process.getBuiltinModule("node:fs/promises").readFile(url);
}

async function download(
  url: URL,
  what: string,
  report: (loaded: number) => void,
): Promise<Uint8Array> {
  const response = await fetch(url);
  if (!response.ok || !response.body) {
    throw new Error(`${what} could not be fetched: HTTP ${response.status}`);
  }
  let loaded = 0;
  const counter = new TransformStream<Uint8Array, Uint8Array>({
    transform(chunk, controller) {
      loaded += chunk.length;
      report(loaded);
      controller.enqueue(chunk);
    },
  });
  return new Uint8Array(await new Response(response.body.pipeThrough(counter)).arrayBuffer());
}

/** `size` is known from the build: behind gzip, Content-Length counts other bytes. */
async function readShipped(
  url: URL,
  size: number,
  { onProgress }: PretrainedOptions,
): Promise<Uint8Array> {
  const report = (loaded: number) => onProgress?.(loaded, size);
  report(0);
  if (url.protocol !== "file:") return download(url, "the pretrained neuron", report);
  const bytes = await readLocal(url);
  report(bytes.length);
  return bytes;
}

/** The bytes of the neuron that reads digits by their edges. */
export function readDigits(options: PretrainedOptions): Promise<Uint8Array> {
  return readShipped(new URL("./digits.atlas", import.meta.url), digitsBytes, options);
}

/** The bytes of the neuron that reads them by their pixels. */
export function readPretrained(options: PretrainedOptions): Promise<Uint8Array> {
  return readShipped(new URL("./pretrained.atlas", import.meta.url), pretrainedBytes, options);
}

/** The bytes of the blank neuron for photographs. */
export function readPatchLayer(): Promise<Uint8Array> {
  const url = new URL("./photographs.atlas", import.meta.url);
  return url.protocol === "file:" ? readLocal(url) : download(url, "the patch layer", () => {});
}
