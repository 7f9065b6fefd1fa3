import { createHash } from "node:crypto";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import type { Plugin } from "vite";
import { shardFolder, TEST_SHARD } from "../src/data/shard-layout.ts";
import { RESULTS_FILE } from "../src/results/summary.ts";

const FILE = "sw.js";
/** Of `public/`. The other shards are kept when they are first used. */
const PUBLIC_FILES = ["icon.svg", RESULTS_FILE, shardFolder("mnist") + TEST_SHARD];
/** The package names its neuron for pixels, so it is bundled. The page never asks for it. */
const UNUSED = /^assets\/pretrained-/;

/** Builds src/offline/service-worker.ts, with the list of files that it keeps from the start. */
export function serviceWorker(): Plugin {
  const web = join(import.meta.dirname, "..");
  return {
    name: "service-worker",
    apply: "build",
    buildStart() {
      const id = join(web, "src/offline/service-worker.ts");
      this.emitFile({ type: "chunk", id, fileName: FILE });
    },
    generateBundle: {
      order: "post",
      handler(_, bundle) {
        const worker = bundle[FILE];
        const page = bundle["index.html"];
        if (worker?.type !== "chunk" || page?.type !== "asset") this.error("nothing to cache");
        const entry = (url: string, contents: string | Uint8Array) => ({
          url,
          revision: createHash("md5").update(contents).digest("hex"),
        });
        const files = [
          entry("index.html", page.source),
          ...PUBLIC_FILES.map((url) => entry(url, readFileSync(join(web, "public", url)))),
          // Their names carry a hash already. Even those that load on demand are kept from the
          // start, because the next deploy takes them off the server.
          ...Object.keys(bundle)
            .filter((url) => url.startsWith("assets/") && !UNUSED.test(url))
            .map((url) => ({ url, revision: null })),
        ];
        worker.code = worker.code.replace("FILES_TO_KEEP", JSON.stringify(files));
      },
    },
  };
}
