// Where the package's own files are. By default they are beside its scripts, or wherever a bundler
// has put them.
import { checkOptions, refuse } from "./checks.js";
import { nodeFiles, nodeUrls } from "./node.js";
import type { Bytes, FileName, FilePlaces } from "./types.js";

const NAMES: readonly FileName[] = [
  "atlas.wasm",
  "embedders.wasm",
  "experiments.wasm",
  "perception.wasm",
  "digits.atlas",
  "photographs.atlas",
  "worker-main.js",
];

/** What is not the package's own. */
const OTHERS = ["ort.mjs", "ort.wasm", "models"] as const;

export const ADVICE = "If the package's files are elsewhere, say where with locateFiles().";

let chosen: Partial<Record<keyof FilePlaces, string>> = {};

function absolute(name: string, place: unknown): string {
  if (place instanceof URL) return place.href;
  if (typeof place !== "string") refuse(name, "a URL or a path", place);
  // One letter before the colon is a drive of Windows.
  const path = /^[a-z][a-z\d+.-]+:/i.test(place) ? undefined : nodeUrls()?.pathToFileURL(place);
  return (path ?? new URL(place, globalThis.document?.baseURI ?? globalThis.location?.href)).href;
}

/**
 * Says where the package's files are: a folder with a copy of `dist/`, or a place for each file.
 * Call it before they are needed. Each call replaces the last, and workers that start later follow
 * it too. `worker-main.js` needs the other scripts of `dist/` beside it.
 */
export function locateFiles(places: string | URL | FilePlaces): void {
  if (typeof places === "string" || places instanceof URL) {
    const folder = new URL(absolute("the folder", places));
    if (!folder.pathname.endsWith("/")) folder.pathname += "/";
    chosen = Object.fromEntries(NAMES.map((name) => [name, new URL(name, folder).href]));
    return;
  }
  checkOptions(places, [...NAMES, ...OTHERS]);
  chosen = Object.fromEntries(
    Object.entries(places).map(([name, place]) => [name, absolute(name, place)]),
  );
  if (chosen.models && !chosen.models.endsWith("/")) chosen.models += "/";
}

export const chosenPlaces = () => chosen;

/**
 * Up to Vite 7, the development server moves the package's scripts to a cache and leaves its other
 * files behind. This gives the place of the one that was left, if `url` points into that cache.
 */
export function leftByVite(url: URL): URL | undefined {
  const left = url.href.replace("/node_modules/.vite/deps/", "/node_modules/atlas-neuron/dist/");
  return left === url.href ? undefined : new URL(left);
}

/** `bundled` makes `new URL("./NAME", import.meta.url)`, the form by which bundlers find a file. */
export function locate(name: FileName, bundled: () => URL): URL {
  if (chosen[name]) return new URL(chosen[name]);
  try {
    const url = bundled();
    return leftByVite(url) ?? url;
  } catch (cause) {
    // CommonJS and IIFE bundles have no import.meta.url.
    throw new Error(`this bundle does not know where ${name} is.\n${ADVICE}`, { cause });
  }
}

const missing = (url: URL, why: string) =>
  new Error(`${url.href} could not be fetched: ${why}.\n${ADVICE}`);

/** The bytes of a file on Node's disk, or else the server's answer. */
export async function openFile(url: URL): Promise<Bytes | Response> {
  const disk = url.protocol === "file:" && nodeFiles();
  if (disk) {
    return disk.readFile(url).catch((error: NodeJS.ErrnoException) => {
      throw missing(url, error.code ?? error.message);
    });
  }
  const response = await fetch(url);
  if (!response.ok) throw missing(url, `HTTP ${response.status}`);
  return response;
}
