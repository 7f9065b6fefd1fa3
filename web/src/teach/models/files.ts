// The large files of the models. Each is downloaded when it is first needed, and then kept.
import runtimeUrl from "onnxruntime-web/ort-wasm-simd-threaded.wasm?url";
import { bodyOf, DownloadError, fetchInTime } from "../../data/download";

export interface ModelFile {
  url: string;
  /** Roughly, for the progress bar: a server that compresses does not tell the true size. */
  bytes: number;
}

/** A worker's script is in assets/. A file that changes must change its name, or the old one stays. */
const inModels = (name: string) => new URL(`../models/${name}`, location.href).href;

export const FILES = {
  runtime: { url: new URL(runtimeUrl, location.href).href, bytes: 15e6 },
  photos: { url: inModels("photos-1.onnx"), bytes: 22.4e6 },
  sentences: { url: inModels("sentences-1.onnx"), bytes: 23e6 },
  tokenizer: { url: inModels("tokenizer-1.json"), bytes: 0.5e6 },
} satisfies Record<string, ModelFile>;

export type Bytes = Uint8Array<ArrayBuffer>;
export type OnProgress = (loaded: number, total: number) => void;

const MISSING =
  "This site has no model for it yet. Whoever runs the site gets the models with " +
  "./scripts/models, which takes about a minute. Drawings need none.";

async function download({ url }: ModelFile, onBytes: (count: number) => void) {
  // Past the service worker and the HTTP cache, which would each keep another copy.
  const response = await fetchInTime(url, { cache: "no-store" });
  if (response.status === 404) throw new DownloadError(MISSING);
  if (!response.ok) throw new DownloadError(`the server answered HTTP ${response.status}`);
  return bodyOf(response, onBytes);
}

async function dropOutdated(cache: Cache) {
  const current = Object.values(FILES).map(({ url }) => url);
  for (const { url } of await cache.keys()) if (!current.includes(url)) await cache.delete(url);
}

/** A file is kept only once `use` has accepted it, so that a damaged one cannot stay for good. */
export async function withFiles<Result>(
  files: ModelFile[],
  use: (contents: Bytes[]) => Promise<Result>,
  onProgress?: OnProgress,
): Promise<Result> {
  // There is no cache over plain HTTP, and a private window may refuse it.
  const cache = await globalThis.caches?.open(`models ${inModels("")}`).catch(() => undefined);
  const kept = await Promise.all(files.map(async ({ url }) => (await cache?.match(url))?.blob()));
  const total = files.reduce((sum, { bytes }, i) => sum + (kept[i] ? 0 : bytes), 0);
  let loaded = 0;
  const count = (bytes: number) => {
    loaded = Math.min(loaded + bytes, total);
    onProgress?.(loaded, total);
  };
  const blobs = await Promise.all(files.map((file, i) => kept[i] ?? download(file, count)));
  const buffers = await Promise.all(blobs.map((blob) => blob.arrayBuffer()));
  const result = await use(buffers.map((buffer) => new Uint8Array(buffer)));
  if (cache && total > 0) {
    await dropOutdated(cache);
    // With storage full, the model still works for this visit.
    await Promise.allSettled(
      files.map(({ url }, i) => kept[i] ?? cache.put(url, new Response(blobs[i]))),
    );
  }
  return result;
}
