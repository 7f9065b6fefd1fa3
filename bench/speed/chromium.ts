// Builds the benchmark's page and opens it. page/trials.ts is what it offers.
import { join } from "node:path";
import { chromium } from "@playwright/test";
import { build, type InlineConfig, preview } from "vite";
import { root } from "../harness/commands.ts";
import { findBrowser } from "../../tools/setup/find-browser.js";
import type { Trials } from "./page/trials.ts";
import type { Figures, Measured } from "./part.ts";
import peers from "./peers/package.json" with { type: "json" };

export const peerVersions = [
  `TensorFlow.js ${peers.dependencies["@tensorflow/tfjs-core"]}`,
  `ONNX Runtime Web ${peers.dependencies["onnxruntime-web"]}`,
];

export const knnVersion = `knn-classifier ${peers.dependencies["@tensorflow-models/knn-classifier"]}`;

const config: InlineConfig = {
  root: join(import.meta.dirname, "peers"),
  publicDir: join(root, "build/speed/public"),
  logLevel: "error",
  build: { outDir: join(root, "build/speed/site"), emptyOutDir: true },
};

/** Runs one of the page's trials. */
export type InPage = <Name extends keyof Trials>(
  name: Name,
  ...args: Parameters<Trials[Name]>
) => Promise<Figures>;

export async function inChromium(
  measure: (inPage: InPage) => Promise<Measured>,
): Promise<Measured> {
  await build(config);
  const server = await preview(config);
  const browser = await chromium.launch({ executablePath: findBrowser() });
  try {
    const page = await browser.newPage();
    page.on("pageerror", (error) => console.error(error.message));
    await page.goto(`${server.resolvedUrls?.local[0]}`);
    const { figures, software } = await measure((name, ...args) =>
      page.evaluate(`trials.${name}(...${JSON.stringify(args)})`),
    );
    return { figures, software: [`Chromium ${browser.version()}`, ...software] };
  } finally {
    await browser.close();
    await server.close();
  }
}
