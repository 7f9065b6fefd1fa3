// Live answers to Chromium's fake camera and microphone.
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import type { Page } from "@playwright/test";
import { readSound } from "atlas-neuron";
import { button } from "../../e2e/hand.ts";
import { FAKE_DEVICES, type Files, openFiles, wav, zip } from "../../e2e/teach/steps.ts";
import { order, ours, publish } from "../harness/part.ts";
import { median } from "../harness/statistics.ts";
import { groceries, spokenDigits } from "./data.ts";
import { idle, visit } from "./visitor.ts";

const [WARMING, ANSWERS] = [10, 40];

/** Runs in the page or in a worker: the next so many spans that the page measures by this name. */
function spans([name, count]: readonly [string, number]) {
  const all: { startTime: number; duration: number }[] = [];
  return new Promise<typeof all>((resolve) => {
    new PerformanceObserver((list) => {
      for (const span of list.getEntriesByName(name)) all.push(span.toJSON());
      if (all.length >= count) resolve(all);
    }).observe({ type: "measure" });
  });
}

async function watch(page: Page, device: string, taught: Files) {
  const downloads = new Map<string, Promise<number>>();
  page.context().on("requestfinished", (request) => {
    if (!request.url().startsWith("http")) return;
    const bytes = request.sizes().then(({ responseBodySize }) => responseBodySize);
    downloads.set(new URL(request.url()).pathname, bytes);
  });
  await openFiles(page, { "taught.zip": await zip(taught) });
  await idle(page);
  await button(page, `Use ${device}`).click();
  const worker = page.workers().find((it) => it.url().includes("classifier"));
  if (!worker) throw new Error("the model's worker is not running");
  await worker.evaluate(spans, ["model", WARMING] as const);
  const [answers, runs] = await Promise.all([
    page.evaluate(spans, ["live answer", ANSWERS] as const),
    worker.evaluate(spans, ["model", ANSWERS] as const),
  ]);
  const seconds = (Number(runs.at(-1)?.startTime) - Number(runs[0]?.startTime)) / 1000;
  const bytes: Record<string, number> = {};
  for (const [path, size] of downloads) bytes[path] = await size;
  return {
    answer: median(answers.map(({ duration }) => duration)),
    model: median(runs.map(({ duration }) => duration)),
    rate: (runs.length - 1) / seconds,
    bytes,
  };
}

/** One word after the other, with no pause in which the page could rest. */
async function tapeOf(words: Buffer[]) {
  const clips = await Promise.all(words.map((word) => readSound(word)));
  const path = join(order().cache, "teach-tape.wav");
  writeFileSync(path, await wav(clips.flatMap(({ samples }) => [...samples])));
  return path;
}

async function measure() {
  const words = spokenDigits();
  const tape = `--use-file-for-fake-audio-capture=${await tapeOf(Object.values(words))}`;
  const photos = Object.fromEntries(Object.entries(groceries()).slice(0, 15));
  const camera = await visit((page) => watch(page, "camera", photos), FAKE_DEVICES);
  const microphone = await visit(
    (page) => watch(page, "microphone", words),
    [...FAKE_DEVICES, tape],
  );
  const rowOf = (title: string, own: typeof camera, other: typeof camera) => {
    const alone = Object.entries(own.bytes).filter(([path]) => !(path in other.bytes));
    const megabytes = alone.reduce((sum, [, size]) => sum + size, 0) / 1e6;
    const share = (100 * own.model) / own.answer;
    return [
      title,
      own.answer.toFixed(0),
      share.toFixed(0),
      own.rate.toFixed(1),
      megabytes.toFixed(1),
    ];
  };
  return [rowOf("Camera", camera, microphone), rowOf("Microphone", microphone, camera)];
}

export async function live() {
  const header = ["Live", "An answer, ms", "Network's share, %", "Answers a second", "Adds, MB"];
  publish("live", [header, ...(await ours("answers", measure))], "Chromium, on one thread");
}
