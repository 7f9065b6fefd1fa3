// How quick the page is with Banking77's 10,003 training rows as its pile.
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import type { Page } from "@playwright/test";
import Papa from "papaparse";
import { button } from "../../e2e/hand.ts";
import { stored } from "../../e2e/teach/steps.ts";
import { order, ours, publish } from "../harness/part.ts";
import { median } from "../harness/statistics.ts";
import { banking, SIZE, shuffled } from "./data.ts";
import { visit } from "./visitor.ts";

const [LESSONS, KEYS] = [300, 20];
/** A quick reader's pace. */
const READING_MS = 1000;

/** Runs in a page of the site: stores a row for each sentence, as the model would in some minutes. */
async function storeRows([texts, size]: readonly [string[], number]) {
  const result = <T>(request: IDBRequest<T>) =>
    new Promise<T>((resolve) => request.addEventListener("success", () => resolve(request.result)));
  const rows = new Float32Array(await (await fetch("rows.f32")).arrayBuffer());
  const places = new Map(texts.map((text, i) => [text, i * size]));
  const db = await result(indexedDB.open("atlas-neuron-teach"));
  const examples = await result(db.transaction("examples").objectStore("examples").getAll());
  const writing = db.transaction("embeddings", "readwrite");
  for (const { id, content } of examples) {
    const at = places.get(content);
    if (at === undefined) continue;
    writing
      .objectStore("embeddings")
      .put({ embedder: "english", row: rows.slice(at, at + size) }, id);
  }
  await new Promise((resolve) => writing.addEventListener("complete", resolve));
}

/** Runs in the page: milliseconds from a key to the frame after the next item is there. */
function timeNextKey() {
  const item = document.querySelector("[data-testid=item]") as Element;
  const time = new Promise<number>((resolve) => {
    const watch = ({ timeStamp }: Event) =>
      new MutationObserver((_, observer) => {
        observer.disconnect();
        requestAnimationFrame(() => resolve(performance.now() - timeStamp));
      }).observe(item, { childList: true });
    addEventListener("keydown", watch, { once: true, capture: true });
  });
  return { time };
}

interface TraceEvent {
  name: string;
  pid: number;
  tid: number;
  args: { name?: string };
  /** In microseconds, by the clock and of processor time. */
  dur?: number;
  tdur?: number;
}

/** In milliseconds. A busy machine does not lengthen the processor time. */
async function longestTask(page: Page, act: () => Promise<void>) {
  const browser = page.context().browser();
  await browser?.startTracing(page, { categories: ["disabled-by-default-devtools.timeline"] });
  await act();
  const events: TraceEvent[] = JSON.parse(String(await browser?.stopTracing())).traceEvents;
  const threadOf = ({ pid, tid }: TraceEvent) => `${pid} ${tid}`;
  const main = new Set(events.filter(({ args }) => args?.name === "CrRendererMain").map(threadOf));
  const tasks = events.filter((it) => it.name === "RunTask" && main.has(threadOf(it)));
  if (tasks.length === 0) throw new Error("the trace has no task of the main thread");
  const most = (time: "dur" | "tdur") => tasks.reduce((ms, it) => Math.max(ms, it[time] ?? 0), 0);
  return [most("dur") / 1000, most("tdur") / 1000];
}

/** By its path: Playwright would decode a buffer in the page, which is a long task of its own. */
function tableFile(name: string, rows: object[]) {
  const path = join(order().cache, `teach-${name}.csv`);
  writeFileSync(path, Papa.unparse(rows));
  return path;
}

async function measure(page: Page) {
  const { requests, file } = banking("pile");
  const lessons = shuffled(requests, 0)
    .slice(0, LESSONS)
    .map(({ text, label }) => ({ text, label }));
  const tickets = requests.map(({ id, text }) => ({ ticket: id, message: text }));
  // Without a model at first, so that it embeds nothing.
  await page.context().route("**/*ort-*.wasm", (route) => route.abort());
  await page.goto("teach/");
  await page.locator("input[accept^='.zip']").setInputFiles(tableFile("lessons", lessons));
  await page.getByRole("link", { name: "Label a pile" }).click();
  const opening = await longestTask(page, async () => {
    await page.locator(".no-pile input").setInputFiles(tableFile("pile", tickets));
    await button(page, "Use these columns").click();
    await page.getByTestId("coverage").waitFor();
    await page.getByText("Saved", { exact: true }).waitFor();
  });

  const address = page.url();
  await page.goto("icon.svg");
  await page.context().unrouteAll();
  await page.route("**/rows.f32", (route) => route.fulfill({ path: file }));
  await page.evaluate(storeRows, [requests.map(({ text }) => text), SIZE] as const);
  await page.goto(address);
  const ready = page.locator(".guesses button[aria-disabled=false]").first();
  await ready.waitFor();
  await page.getByText("Reading:").waitFor({ state: "hidden" });
  const times: number[] = [];
  const labelling = await longestTask(page, async () => {
    while (times.length < KEYS) {
      await ready.waitFor();
      await page.waitForTimeout(READING_MS);
      const timer = await page.evaluateHandle(timeNextKey);
      await page.keyboard.press("1");
      times.push(await timer.evaluate(({ time }) => time));
    }
    await stored(page);
  });
  return { opening, labelling, times };
}

export async function pile() {
  const { opening, labelling, times } = await ours("times", () => visit(measure));
  const row = (title: string, ms: number[]) =>
    [title, ...ms.map((it) => it.toFixed(0)), ""].slice(0, 3);
  publish(
    "pile",
    [
      ["Milliseconds", "By the clock", "Processor time"],
      row("From a key to the next item, median", [median(times)]),
      row("The same, longest", [Math.max(...times)]),
      row("Main thread's longest task, labelling", labelling),
      row("The same, opening the pile", opening),
    ],
    `Chromium, with ${LESSONS} lessons and ${KEYS} keys a second apart`,
  );
}
