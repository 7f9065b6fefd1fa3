// ONNX Runtime Web, for the package's embedders. It is too large to be kept from the first visit on,
// so it is downloaded with the first model, and then kept as that is.
import { locateFiles } from "atlas-neuron";
import wasmUrl from "onnxruntime-web/ort-wasm-simd-threaded.wasm?url";
import scriptUrl from "onnxruntime-web/wasm?url";
import { bodyOf, DownloadError, fetchInTime } from "../../data/download";

export type OnProgress = (loaded: number, total: number) => void;

/** A worker's script is in assets/. */
const MODELS = new URL("../models/", location.href).href;
/** Roughly, for the progress bar: a server that compresses does not tell the true size. */
const BYTES = 15e6;

const FILES = [
  { url: new URL(scriptUrl, location.href).href, type: "text/javascript" },
  { url: new URL(wasmUrl, location.href).href, type: "application/wasm" },
];

async function download(url: string, onBytes: (count: number) => void) {
  // Past the service worker and the HTTP cache, which would each keep another copy.
  const response = await fetchInTime(url, { cache: "no-store" });
  if (!response.ok) throw new DownloadError(`the server answered HTTP ${response.status}`);
  return bodyOf(response, onBytes);
}

/** A file is kept only once `use` has worked, so that a damaged one cannot stay for good. */
export async function withRuntime<Result>(
  use: () => Promise<Result>,
  onProgress: OnProgress,
  models = MODELS,
) {
  // There is no cache over plain HTTP, and a private window may refuse it.
  const cache = await globalThis.caches?.open(`models ${MODELS}`).catch(() => undefined);
  // First, since the models of earlier versions take the room that the new ones need.
  for (const old of (await cache?.keys()) ?? []) {
    if (!FILES.some(({ url }) => url === old.url)) await cache?.delete(old);
  }
  let loaded = 0;
  const count = (bytes: number) => {
    loaded = Math.min(loaded + bytes, BYTES);
    onProgress(loaded, BYTES);
  };
  const files = await Promise.all(
    FILES.map(async ({ url, type }) => {
      const kept = await (await cache?.match(url))?.blob();
      return { url, kept, blob: new Blob([kept ?? (await download(url, count))], { type }) };
    }),
  );
  const [script, wasm] = files.map(({ blob }) => URL.createObjectURL(blob)) as [string, string];
  locateFiles({ "ort.mjs": script, "ort.wasm": wasm, models });
  const result = await use();
  // With storage full, it still works for this visit.
  await Promise.allSettled(
    files.map(({ url, kept, blob }) => kept ?? cache?.put(url, new Response(blob))),
  );
  return result;
}
