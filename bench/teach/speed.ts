import { writeFileSync } from "node:fs";
import { join } from "node:path";
import type { Page } from "@playwright/test";
import { button } from "../../e2e/hand.ts";
import { card, give } from "../../e2e/teach/steps.ts";
import type { Table } from "./accuracy.ts";
import { itemsOf, objects, signs } from "./data.ts";
import { idle, ROOT, type Visitor } from "./visitor.ts";

const EDITS = 12;
const FRAMES = 40;

/** Milliseconds, by the name of what took them. */
declare const times: Record<string, number[]>;

/** Runs in the page and in the model's worker. */
function collect() {
  const all: typeof times = {};
  Object.assign(globalThis, { times: all });
  const note = (name: string, duration: number) => {
    all[name] = [...(all[name] ?? []), duration];
  };
  new PerformanceObserver((list) => {
    for (const { name, entryType, duration } of list.getEntries())
      note(entryType === "longtask" ? entryType : name, duration);
  }).observe({ entryTypes: ["measure", "longtask"] });
  if (!globalThis.document) return;

  // An edit lasts from the visitor's act until the step is listed and the answer has taken it in.
  let edit: { start: number; step?: string | null } | undefined;
  const step = () => document.querySelector("[data-testid=last-step]")?.textContent;
  for (const act of ["click", "change"]) {
    addEventListener(
      act,
      ({ timeStamp }) => {
        edit = { start: timeStamp, step: step() };
      },
      true,
    );
  }
  new MutationObserver(() => {
    if (!edit || step() === edit.step || document.querySelector(".answer[aria-busy=true]")) return;
    note("edit", performance.now() - edit.start);
    edit = undefined;
  }).observe(document, { subtree: true, attributes: true, childList: true, characterData: true });
}

const take = (name: string) => times[name]?.splice(0) ?? [];
const quantile = (values: number[], share: number) =>
  values.toSorted((a, b) => a - b)[Math.floor(share * (values.length - 1))] as number;

async function measure(page: Page, photos: Buffer[]): Promise<Table> {
  const worker = page.workers().find((it) => it.url().includes("classifier"));
  if (!worker) throw new Error("the model's worker is not running");
  await worker.evaluate(collect);
  const [spans, models]: [Record<string, number[]>, number[]] = [{}, []];

  async function frames() {
    await page.evaluate(take, "live answer");
    await page.waitForFunction((count) => (times["live answer"]?.length ?? 0) > count, FRAMES, {
      polling: 1000,
    });
    return page.evaluate(take, "live answer");
  }
  await button(page, "Use camera").click();
  await frames();
  await worker.evaluate(take, "model");
  spans["A live answer"] = await frames();
  models.push(...(await worker.evaluate(take, "model")));
  await button(page, "Hold to record 5").hover();
  await page.mouse.down();
  spans["A recorded frame, learned and answered"] = await frames();
  await page.mouse.up();
  await button(page, "Stop camera").click();
  await button(page, "Undo a change").click();

  await give(button(page, "Try a photo"), { "tried.jpg": photos[EDITS] as Buffer });
  const [adding, deleting]: [number[], number[]] = [[], []];
  for (const [i, photo] of photos.slice(0, EDITS).entries()) {
    const name = String(5 * i);
    await idle(page);
    await page.evaluate(take, "edit");
    const edited = async () => {
      await page.waitForFunction(() => times.edit?.length, null, { polling: 250 });
      await idle(page);
      return page.evaluate(take, "edit");
    };
    await give(button(page, `Add files to ${name}`), { "added.jpg": photo });
    adding.push(...(await edited()));
    await button(card(page, name), "photo 95").click();
    await button(page, "Delete the selected").click();
    deleting.push(...(await edited()));
  }
  const model = quantile(models, 0.5);
  const all = {
    "The picture model alone": models,
    ...spans,
    "Adding a photo": adding,
    "Deleting a photo": deleting,
  };
  return Object.fromEntries(
    Object.entries(all).map(([name, ms]) => [
      name,
      {
        "median, ms": quantile(ms, 0.5),
        "9 in 10 within, ms": quantile(ms, 0.9),
        "times the model": quantile(ms, 0.5) / model,
      },
    ]),
  );
}

export async function ofSpeed(visitor: Visitor, data: string, cifar: string): Promise<Table> {
  const pictures = await objects(cifar);
  const project = await (await visitor.embed("objects", pictures)).only(itemsOf(pictures));
  // By its path: Playwright would decode a buffer in the page, which is a long task of its own.
  const path = join(ROOT, "build/teach-bench/speed.zip");
  writeFileSync(path, project["part.zip"] as Buffer);
  return visitor.visit(async (page) => {
    await page.addInitScript(collect);
    await page.goto("teach/");
    await page.locator("input[accept^='.zip']").setInputFiles(path);
    await idle(page);
    const tasks = {
      "opening the zip": await page.evaluate(take, "longtask"),
      reloading: [0],
      using: [0],
    };
    await page.reload();
    await idle(page);
    tasks.reloading = await page.evaluate(take, "longtask");
    const table = await measure(page, Object.values(signs(data)));
    tasks.using = await page.evaluate(take, "longtask");
    for (const [name, ms] of Object.entries(tasks)) {
      table[`Tasks over 50 ms, ${name}`] = { count: ms.length, "longest, ms": Math.max(0, ...ms) };
    }
    return table;
  });
}
