import { createHash } from "node:crypto";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import type { Plugin } from "vite";
import { RESULTS_FILE } from "../src/results/summary.ts";

const FILE = "sw.js";
/** Kept when they are first used, as the data is, and not before. */
const ON_DEMAND = /race\.worker|experiments|photos\.worker|photographs/;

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
          ...["icon.svg", RESULTS_FILE].map((url) =>
            entry(url, readFileSync(join(web, "public", url))),
          ),
          // Their names carry a hash already.
          ...Object.keys(bundle)
            .filter((url) => url.startsWith("assets/") && !ON_DEMAND.test(url))
            .map((url) => ({ url, revision: null })),
        ];
        worker.code = worker.code.replace("FILES_TO_KEEP", JSON.stringify(files));
      },
    },
  };
}
