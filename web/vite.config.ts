import { statSync } from "node:fs";
import { defineConfig } from "vite";
import { resultsSummary } from "./tooling/results.ts";
import { serviceWorker } from "./tooling/service-worker.ts";
import { shards } from "./tooling/shards.ts";

const pretrained = new URL("../dist/pretrained.atlas", import.meta.url);

export default defineConfig({
  // Relative addresses let the site live under any path.
  base: "./",
  // A missing file must be a 404, as on a static host, and not a copy of the page.
  appType: "mpa",
  // Emscripten's loader imports "module" in Node only.
  worker: { format: "es", rolldownOptions: { external: ["module"] } },
  // The page names the download's size before the worker that fetches it has started.
  define: { PRETRAINED_BYTES: statSync(pretrained).size },
  plugins: [shards(), resultsSummary(), serviceWorker()],
});
