import { statSync } from "node:fs";
import { defineConfig } from "vite";
import { mnistShards } from "./tooling/mnist-shards.ts";

const pretrained = new URL("../dist/pretrained.atlas", import.meta.url);

export default defineConfig({
  // Relative addresses let the site live under any path.
  base: "./",
  // A missing file must be a 404, as on a static host, and not a copy of the page.
  appType: "mpa",
  worker: { format: "es" },
  // The page names the download's size before the worker that fetches it has started.
  define: { PRETRAINED_BYTES: statSync(pretrained).size },
  plugins: [mnistShards()],
});
