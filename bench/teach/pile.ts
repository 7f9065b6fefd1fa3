// Banking77's training rows as a pile: how many labels it takes, and how quickly the page follows.
import { execFileSync } from "node:child_process";
import { existsSync, mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import type { Page } from "@playwright/test";
import { type ItemNeuron, Neuron } from "atlas-neuron";
import Papa from "papaparse";
import { button } from "../../e2e/hand.ts";
import { stored } from "../../e2e/teach/steps.ts";
import type { Table } from "./accuracy.ts";
import { type Item, requests, shuffled } from "./data.ts";
import { KEPT, ROOT, type Visitor } from "./visitor.ts";

const SIZE = 384;
/** As in web/src/teach/pile/labelling.ts and learning/survey.ts. */
const [ROUND, RESERVE, GUESSES] = [30, 15, 5];
const REPORTED = [150, 240, 300, 390];
const KEYS = 20;

type Request = Item & { row: Float32Array };

function embedded(data: string, split: string): Request[] {
  const items = requests(data, split, "banking77");
  const path = join(KEPT, `banking77-${split}.f32`);
  if (!existsSync(path)) {
    mkdirSync(KEPT, { recursive: true });
    const python = String(execFileSync(join(ROOT, "tools/setup/python"))).trim();
    execFileSync(python, [join(import.meta.dirname, "embed.py"), path], {
      input: JSON.stringify(items.map(({ key }) => key)),
      env: { ...process.env, PYTHONPATH: join(ROOT, "build/native/python") },
    });
  }
  const rows = new Float32Array(new Uint8Array(readFileSync(path)).buffer);
  return items.map((item, i) => ({ ...item, row: rows.subarray(i * SIZE, (i + 1) * SIZE) }));
}

const rowsOf = (items: Request[]) => items.map(({ row }) => row);
const labelsOf = (items: Request[]) => items.map(({ label }) => label);

async function taught(items: Request[], precision = 0): Promise<ItemNeuron> {
  const neuron = await Neuron.create({ input: "text", embedder: "english", precision });
  await neuron.learn(rowsOf(items), labelsOf(items));
  neuron.flush();
  return neuron;
}

/** The page's rounds, with the package in Node. A label is one tap if it is among the guesses. */
export async function ofTaps(_: Visitor, data: string): Promise<Table> {
  const [pile, test] = [embedded(data, "train"), embedded(data, "test")];
  const neuron = await Neuron.create({ input: "text", embedder: "english" });
  const [done, queue, table]: [Request[], Request[], Table] = [[], [], {}];
  const openOf = (taken: Request[]) => pile.filter((it) => !taken.includes(it));
  let named = 0;
  while (done.length < Math.max(...REPORTED)) {
    if (queue.length <= RESERVE) {
      const open = openOf([...done, ...queue]);
      queue.push(...(await neuron.pick(rowsOf(open), ROUND)).map((at) => open[at] as Request));
    }
    const item = queue.shift() as Request;
    const [answer] = done.length > 0 ? await neuron.predict(item.row) : [];
    named += Number(!answer?.ranking.slice(0, GUESSES).some(({ label }) => label === item.label));
    await neuron.learn(item.row, [item.label]);
    if (!REPORTED.includes(done.push(item))) continue;
    const [surveyor, chance] = [
      await taught(done, 0.95),
      await taught(shuffled(pile, 0).slice(0, done.length)),
    ];
    const asked = shuffled(openOf(done), 1).slice(0, 2000);
    const answers = await surveyor.predict(rowsOf(asked));
    const sure = asked.flatMap(({ label }, i) =>
      answers[i]?.sure ? [answers[i].label === label] : [],
    );
    table[`${done.length} labels`] = {
      "not among the guesses": named,
      right: 100 * (await surveyor.accuracy(rowsOf(test), labelsOf(test))),
      "right, labelled at random": 100 * (await chance.accuracy(rowsOf(test), labelsOf(test))),
      sure: (100 * sure.length) / asked.length,
      "of those, right": (100 * sure.filter(Boolean).length) / sure.length,
    };
    surveyor.dispose();
    chance.dispose();
  }
  return table;
}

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

declare const longTasks: number[];

/** Runs in the page. */
function collectLongTasks() {
  const all: number[] = [];
  Object.assign(globalThis, { longTasks: all });
  new PerformanceObserver((list) =>
    all.push(...list.getEntries().map((it) => it.duration)),
  ).observe({ type: "longtask" });
}

async function tasksDuring(page: Page, act: () => Promise<void>) {
  await page.evaluate(() => longTasks.splice(0));
  await act();
  const tasks = await page.evaluate(() => longTasks);
  return { "tasks over 50 ms": tasks.length, "longest, ms": Math.max(0, ...tasks) };
}

/** Gives the main thread's processor time so far, which a busy machine does not lengthen. */
async function threadClock(page: Page) {
  const session = await page.context().newCDPSession(page);
  await session.send("Performance.enable", { timeDomain: "threadTicks" });
  return async () => {
    const { metrics } = await session.send("Performance.getMetrics");
    return 1000 * (metrics.find(({ name }) => name === "TaskDuration")?.value ?? Number.NaN);
  };
}

const spread = (times: number[]) => ({
  "median, ms": times.toSorted((a, b) => a - b)[times.length >> 1] as number,
  "longest, ms": Math.max(...times),
});

export async function ofPileSpeed(visitor: Visitor, data: string): Promise<Table> {
  const pile = embedded(data, "train");
  const lessons = shuffled(pile, 0).slice(0, 300);
  // By their paths: Playwright would decode a buffer in the page, which is a long task of its own.
  const [lessonsPath, pilePath] = [join(KEPT, "lessons.csv"), join(KEPT, "pile.csv")];
  writeFileSync(lessonsPath, Papa.unparse(lessons.map(({ key, label }) => ({ text: key, label }))));
  writeFileSync(pilePath, Papa.unparse(pile.map(({ key }, ticket) => ({ ticket, message: key }))));
  return visitor.visit(async (page) => {
    // Without a model at first, so that it embeds nothing.
    await page.context().route("**/ort-*.wasm", (route) => route.abort());
    await page.addInitScript(collectLongTasks);
    await page.goto("teach/");
    await page.locator("input[accept^='.zip']").setInputFiles(lessonsPath);
    await page.getByRole("link", { name: "Label a pile" }).click();
    const opening = await tasksDuring(page, async () => {
      await page.locator(".no-pile input").setInputFiles(pilePath);
      await button(page, "Use these columns").click();
      await page.getByTestId("coverage").waitFor();
      await page.getByText("Saved", { exact: true }).waitFor();
    });
    const address = page.url();
    await page.goto("icon.svg");
    await page.context().unrouteAll();
    await page.route("**/rows.f32", (route) =>
      route.fulfill({ path: join(KEPT, "banking77-train.f32") }),
    );
    await page.evaluate(storeRows, [pile.map(({ key }) => key), SIZE] as const);
    await page.goto(address);
    const ready = page.locator(".guesses button[aria-disabled=false]").first();
    await ready.waitFor();
    await page.getByText("Reading:").waitFor({ state: "hidden" });
    const [times, work, clock] = [[] as number[], [] as number[], await threadClock(page)];
    const labelling = await tasksDuring(page, async () => {
      while (times.length < KEYS) {
        await page.getByTestId("item").locator(".sentence").waitFor();
        await ready.waitFor();
        // A quick reader's pace.
        await page.waitForTimeout(1000);
        const timer = await page.evaluateHandle(timeNextKey);
        const before = await clock();
        await page.keyboard.press("1");
        times.push(await timer.evaluate(({ time }) => time));
        work.push((await clock()) - before);
      }
      await stored(page);
    });
    return {
      "From a key to the next item": spread(times),
      "The main thread's processor time in that": spread(work),
      "Opening the pile": opening,
      Labelling: labelling,
    };
  });
}
