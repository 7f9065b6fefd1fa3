import { createHash } from "node:crypto";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import type { Plugin } from "vite";

const FILE = "sw.js";

interface Keep {
  /** Files of `public/`. */
  publicFiles?: string[];
  /** Assets that the page never asks for, or keeps by itself. */
  except?: RegExp;
}

/** Builds src/offline/service-worker.ts, with the list of files that it keeps from the start. */
export function serviceWorker({ publicFiles = [], except }: Keep): Plugin {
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
          ...publicFiles.map((url) => entry(url, readFileSync(join(web, "public", url)))),
          // Their names carry a hash already. Even those that load on demand are kept from the
          // start, because the next deploy takes them off the server.
          ...Object.keys(bundle)
            .filter((url) => url.startsWith("assets/") && !except?.test(url))
            .map((url) => ({ url, revision: null })),
        ];
        worker.code = worker.code.replace("FILES_TO_KEEP", JSON.stringify(files));
      },
    },
  };
}
