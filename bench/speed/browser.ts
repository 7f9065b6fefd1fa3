// Scoring one page of MNIST in Chromium, against its dense arithmetic in ONNX Runtime Web.
import { join } from "node:path";
import { chromium, type Page } from "@playwright/test";
import { build, type InlineConfig, preview } from "vite";
import { findBrowser } from "../../tools/setup/find-browser.js";
import { root } from "../harness/commands.ts";
import { publish } from "../harness/part.ts";
import { mnist, presets } from "./native.ts";
import peers from "./peers/package.json" with { type: "json" };
import { inTurns } from "./rounds.ts";
import { microseconds, times } from "./units.ts";

type Times = Record<"batched" | "alone", number>;

async function rowsOf(page: Page, preset: string) {
  const trial = (who: string) => () => page.evaluate<Times>(`timeScoring("${preset}", "${who}")`);
  const trials = { predict: trial("predict"), classify: trial("classify"), peer: trial("peer") };
  for (const warmUp of Object.values(trials)) await warmUp();
  const of = await inTurns(trials, preset);
  return (["predict", "classify", "peer"] as const).map((who) => [
    `${preset}, ${who === "peer" ? "ONNX Runtime Web" : `\`${who}\``}`,
    ...(["batched", "alone"] as const).flatMap((way) => [
      microseconds(of((round) => round[who][way])),
      who === "peer" ? "" : times(of((round) => round.peer[way] / round[who][way])),
    ]),
  ]);
}

export async function browser() {
  const config: InlineConfig = {
    root: join(import.meta.dirname, "peers"),
    publicDir: await mnist(),
    logLevel: "error",
    resolve: { alias: { "atlas-neuron": join(root, "dist/index.js") } },
    build: { outDir: join(root, "build/bench/speed/site"), emptyOutDir: true },
    preview: { port: 0 },
  };
  await build(config);
  const server = await preview(config);
  const running = await chromium.launch({ executablePath: findBrowser() });
  try {
    const page = await running.newPage();
    page.on("pageerror", (error) => console.error(error.message));
    await page.goto(`${server.resolvedUrls?.local[0]}`);
    const rows = [["", "In a batch", "Speed over the peer's", "Alone", "Speed over the peer's"]];
    for (const preset of presets) rows.push(...(await rowsOf(page, preset)));
    const version = peers.dependencies["onnxruntime-web"];
    publish("browser", rows, `Chromium ${running.version()}; ONNX Runtime Web ${version}`);
  } finally {
    await running.close();
    await server.close();
  }
}
