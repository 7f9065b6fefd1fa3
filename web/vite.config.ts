import { statSync } from "node:fs";
import { join } from "node:path";
import { defineConfig, mergeConfig, type Plugin, type UserConfig } from "vite";
import { shardFolder, TEST_SHARD } from "./src/data/shard-layout.ts";
import { RESULTS_FILE } from "./src/results/summary.ts";
import { licenses } from "./tooling/licenses.ts";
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

/** The preview server takes a file without an extension for text, and spends seconds on gzip. */
const plainWeights: Plugin = {
  name: "plain-weights",
  configurePreviewServer({ middlewares }) {
    middlewares.use(({ url }, response, next) => {
      if (url?.endsWith("/weights")) response.setHeader("Content-Type", "application/octet-stream");
      next();
    });
  },
};

const neuronPage = (): UserConfig => ({
  ...common,
  // The page names the download's size before the worker that fetches it has started.
  define: { PRETRAINED_BYTES: statSync(pretrained).size },
  plugins: [
    plainWeights,
    shards(),
    resultsSummary(),
    serviceWorker({
      // The other shards are kept when they are first used.
      publicFiles: ["icon.svg", RESULTS_FILE, shardFolder("mnist") + TEST_SHARD],
      // It has no neuron for text or images.
      except: /^assets\/embedders-.*\.wasm$/,
    }),
  ],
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

/** A site within the site, with a service worker of its own: the first page downloads none of it. */
const teachPage = (): UserConfig => ({
  ...common,
  build: { outDir: "../dist/teach", emptyOutDir: true },
  // It uses none of the package's neurons, and keeps the model's runtime when a model needs it.
  plugins: [serviceWorker({ except: /^assets\/ort[-.]|\.atlas$/ })],
});

export default defineConfig(({ mode }) => {
  const page = mode === "teach" ? teachPage() : mode === "locks" ? locksPage : neuronPage();
  return mergeConfig(page, { plugins: [licenses()] });
});
