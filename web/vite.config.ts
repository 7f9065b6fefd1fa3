import { statSync } from "node:fs";
import { join } from "node:path";
import { defineConfig, type UserConfig } from "vite";
import { resultsSummary } from "./tooling/results.ts";
import { serviceWorker } from "./tooling/service-worker.ts";
import { shards } from "./tooling/shards.ts";

const pretrained = new URL("../dist/digits.atlas", import.meta.url);

const common: UserConfig = {
  // Relative addresses let the site live under any path.
  base: "./",
  // A missing file must be a 404, as on a static host, and not a copy of the page.
  appType: "mpa",
  worker: { format: "es" },
};

const neuronPage = (): UserConfig => ({
  ...common,
  // The page names the download's size before the worker that fetches it has started.
  define: { PRETRAINED_BYTES: statSync(pretrained).size },
  plugins: [shards(), resultsSummary(), serviceWorker()],
});

/** Built after the first and apart from it, so that neither loads code for the other. */
const locksPage: UserConfig = {
  ...common,
  build: {
    assetsDir: "locks/assets",
    emptyOutDir: false,
    copyPublicDir: false,
    rolldownOptions: { input: join(import.meta.dirname, "locks/index.html") },
  },
};

export default defineConfig(({ mode }) => (mode === "locks" ? locksPage : neuronPage()));
