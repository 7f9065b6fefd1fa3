// An embedder's files: from the cache, or else downloaded, checked by their hash and kept.
import { unwrap } from "./checks.js";
import { chosenPlaces } from "./files.js";
import { nodeCrypto, nodeFiles, nodeSystem, nodeUrls } from "./node.js";
import { loadPreparing } from "./preparing.js";
import type { Bytes, PretrainedOptions } from "./types.js";

export interface HubFile {
  name: string;
  path: string;
  bytes: number;
  sha256: string;
  /** If not 0, the hub has it from this byte on in floats of 32 bits, which are kept in 16. */
  floatsAt: number;
}

/** `describeRecipe` in embedders.cpp makes it. */
export interface Recipe {
  name: string;
  input: string;
  size: number;
  folder: string;
  files: HubFile[];
}

interface Store {
  read(path: string): Promise<Bytes | undefined>;
  write(path: string, bytes: Bytes): Promise<void>;
}

const setting = (name: string) => globalThis.process?.env?.[name] || undefined;

/** The same as the command's and Python's. */
function cacheOnDisk(): string {
  const home = setting("XDG_CACHE_HOME") ?? `${nodeSystem()?.homedir()}/.cache`;
  return setting("ATLAS_MODELS") ?? `${home}/atlas-neuron/models`;
}

function diskStore(disk: NonNullable<ReturnType<typeof nodeFiles>>): Store {
  return {
    read: (path) => disk.readFile(`${cacheOnDisk()}/${path}`).catch(() => undefined),
    async write(path, bytes) {
      const file = `${cacheOnDisk()}/${path}`;
      // Named as the core names its drafts, so that it removes one that a kill leaves.
      const draft = `${file}.${process.pid}-${Math.floor(Math.random() * 2 ** 31)}.tmp`;
      await disk.mkdir(file.slice(0, file.lastIndexOf("/")), { recursive: true });
      try {
        await disk.writeFile(draft, bytes);
        await disk.rename(draft, file);
      } finally {
        await disk.rm(draft, { force: true });
      }
    },
  };
}

/** There is no cache over plain HTTP, and a private window may refuse it. */
function browserStore(): Store {
  const open = () => globalThis.caches?.open("atlas-neuron models").catch(() => undefined);
  const key = (path: string) => new URL(`/atlas-neuron/models/${path}`, location.origin);
  return {
    async read(path) {
      const kept = await (await open())?.match(key(path));
      return kept && new Uint8Array(await kept.arrayBuffer());
    },
    async write(path, bytes) {
      const cache = await open();
      // Nobody tidies a browser's cache by hand, so the file's earlier revisions go now.
      const withoutRevision = (url: string) => url.replace(/-[\da-f]{7}\//, "/");
      for (const old of (await cache?.keys()) ?? []) {
        if (withoutRevision(old.url) === withoutRevision(key(path).href)) await cache?.delete(old);
      }
      await cache?.put(key(path), new Response(bytes));
    },
  };
}

/** Nothing over plain HTTP, where browsers hash nothing. */
export async function sha256(bytes: Bytes): Promise<string | undefined> {
  const digest = await (nodeCrypto() ?? globalThis.crypto).subtle?.digest("SHA-256", bytes);
  const digits = (byte: number) => byte.toString(16).padStart(2, "0");
  return digest && Array.from(new Uint8Array(digest), digits).join("");
}

async function isWhole(bytes: Bytes, file: HubFile): Promise<boolean> {
  return bytes.length === file.bytes && ((await sha256(bytes)) ?? file.sha256) === file.sha256;
}

/** Nothing if there is no such file. */
export async function readIfThere(url: URL): Promise<Bytes | undefined> {
  const disk = url.protocol === "file:" && nodeFiles();
  if (disk) return disk.readFile(url).catch(() => undefined);
  const response = await fetch(url);
  // Some servers answer every address with their first page.
  const found = response.ok && !response.headers.get("content-type")?.startsWith("text/html");
  return found ? new Uint8Array(await response.arrayBuffer()) : undefined;
}

/** Where a user's own folder may be: where it says, or by its own name among the other models. */
export function placesOfFolder(folder: string): URL[] {
  const own = folder.replace(/\/+$/, "");
  const last = `${encodeURIComponent(own.slice(own.lastIndexOf("/") + 1))}/`;
  const urls = /^[a-z][a-z\d+.-]+:/i.test(own) ? undefined : nodeUrls();
  const models = chosenPlaces().models ?? urls?.pathToFileURL(`${cacheOnDisk()}/`);
  const given = urls?.pathToFileURL(`${own}/`) ?? new URL(`${own}/`, globalThis.location?.href);
  return models ? [given, new URL(last, models)] : [given];
}

/** `size` bytes from `first` on. With a `first` of 0, they are the whole file. */
async function download(
  url: URL,
  first: number,
  size: number,
  count: (bytes: number) => void,
): Promise<Bytes> {
  if (url.protocol === "file:") return (await readIfThere(url)) ?? new Uint8Array();
  // Past a service worker and the HTTP cache, which would each keep another copy.
  const headers: HeadersInit = first > 0 ? { range: `bytes=${first}-${first + size - 1}` } : {};
  const response = await fetch(url, { cache: "no-store", headers });
  if (!response.ok) throw new Error(`the server answered HTTP ${response.status}`);
  const bytes = new Uint8Array(size);
  const reader = response.body?.getReader();
  let loaded = 0;
  // A server may ignore the range, and send the whole file.
  let toSkip = response.status === 206 ? 0 : first;
  for (let piece = await reader?.read(); piece?.value; piece = await reader?.read()) {
    const wanted = piece.value.subarray(toSkip, toSkip + size - loaded);
    const excess = piece.value.length > toSkip + wanted.length;
    toSkip = Math.max(toSkip - piece.value.length, 0);
    bytes.set(wanted, loaded);
    loaded += wanted.length;
    if (wanted.length > 0) count(wanted.length);
    if (excess) await reader?.cancel();
    if (excess && first === 0) throw new Error("it is not the file that was expected");
  }
  if (loaded < size) throw new Error(`it ended after ${loaded} of ${size} bytes`);
  return bytes;
}

/** A line that Node rewrites in a terminal. */
function showProgress(loaded: number, total: number): void {
  if (!globalThis.process?.stderr?.isTTY) return;
  const bar = "#".repeat((24 * loaded) / total).padEnd(24, "-");
  const end = loaded < total ? "" : "\n";
  process.stderr.write(`\rdownloading ${Math.ceil(total / 1e6)} MB [${bar}]${end}`);
}

/** By their names. */
export async function filesOf(
  { name, folder, files }: Recipe,
  { onProgress = showProgress }: PretrainedOptions,
): Promise<Record<string, Bytes>> {
  const disk = nodeFiles();
  const store = disk ? diskStore(disk) : browserStore();
  const found: Record<string, Bytes> = {};
  for (const file of files) {
    const kept = await store.read(`${folder}/${file.name}`);
    if (kept && (await isWhole(kept, file))) found[file.name] = kept;
  }
  const missing = files.filter((file) => !found[file.name]);
  const { models } = chosenPlaces();
  // A site serves the files as the cache keeps them.
  const firstOf = (file: HubFile) => (models ? 0 : file.floatsAt);
  const sizeOf = (file: HubFile) => file.bytes * (firstOf(file) > 0 ? 2 : 1);
  const total = missing.reduce((sum, file) => sum + sizeOf(file), 0);
  let loaded = 0;
  const hub = (setting("HF_ENDPOINT") ?? "https://huggingface.co").replace(/\/$/, "");
  for (const file of missing) {
    const path = `${folder}/${file.name}`;
    const url = models ? new URL(path, models) : new URL(`${hub}/${file.path}`);
    try {
      let bytes = await download(url, firstOf(file), sizeOf(file), (count) => {
        loaded += count;
        onProgress(loaded, total);
      });
      if (firstOf(file) > 0) bytes = unwrap((await loadPreparing()).halves(bytes));
      if (!(await isWhole(bytes, file))) throw new Error("it is not the file that was expected");
      found[file.name] = bytes;
      // With the storage full, it still works for now.
      await store.write(path, bytes).catch(() => {});
    } catch (cause) {
      const why = (cause as Error).message;
      throw new Error(`${url}: the embedder ${name} could not be downloaded: ${why}`, { cause });
    }
  }
  return found;
}
