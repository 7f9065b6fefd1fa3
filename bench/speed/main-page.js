// Usage: node bench/speed/main-page.js [pad] [race] [resets]
// Measures the built site in Chromium. docs/page.md says what each figure is.
import { execFileSync } from "node:child_process";
import { visit } from "../../tools/setup/visit.js";

const FRAME = 16;
const LOOPS = 5;
const POINTS = 40;
const LONG_TASK = 50;
const RESETS = 100;

/** Runs in the page. */
function timeNextMove() {
  const scores = document.querySelector("[data-testid=scores]");
  globalThis.delay = new Promise((resolve) => {
    const time = () => {
      const start = performance.now();
      new MutationObserver((_, observer) => {
        resolve(performance.now() - start);
        observer.disconnect();
      }).observe(scores, { subtree: true, attributes: true, childList: true });
      // A move that changes no score cannot be timed.
      setTimeout(resolve, 1000);
    };
    addEventListener("pointermove", time, { capture: true, once: true });
  });
}

async function drawSpirals(page) {
  const pad = page.getByTestId("pad");
  const delays = [];
  for (let loop = 0; loop < LOOPS; loop++) {
    await page.getByRole("button", { name: "Clear" }).first().click({ force: true });
    await pad.hover();
    await page.mouse.down();
    await page.getByTestId("prediction").getByText(/\d/).waitFor();
    const { x, y, width } = await pad.boundingBox();
    for (let point = 1; point <= POINTS; point++) {
      const [angle, radius] = [loop + point / 4, (0.45 * width * point) / POINTS];
      await page.evaluate(timeNextMove);
      await page.mouse.move(
        x + width / 2 + radius * Math.cos(angle),
        y + width / 2 + radius * Math.sin(angle),
      );
      delays.push(await page.evaluate(() => globalThis.delay));
    }
    await page.mouse.up();
  }
  return delays.filter((delay) => delay !== undefined).sort((a, b) => a - b);
}

function summary(delays) {
  const quantile = (share) => Number(delays[Math.ceil(share * delays.length) - 1].toFixed(1));
  return {
    moves: delays.length,
    "median ms": quantile(0.5),
    "95th percentile ms": quantile(0.95),
    "worst ms": quantile(1),
    [`within ${FRAME} ms`]: delays.filter((delay) => delay <= FRAME).length,
  };
}

const controls = (page) => page.getByRole("group", { name: "Training" });
const press = (page, name) => controls(page).getByRole("button", { name }).click();

async function pad(page) {
  const alone = summary(await drawSpirals(page));
  await press(page, "Play");
  await page.getByTestId("tally").waitFor();
  return { "pad alone": alone, "during the race": summary(await drawSpirals(page)) };
}

/** The main thread's tasks over a whole race, while the reader moves from figure to figure. */
async function race(page) {
  const browser = page.context().browser();
  await browser.startTracing(page, { categories: ["toplevel"] });
  await press(page, "Play");
  for (const [world, name] of ["The race", "The atlas", "Charts as flowers", "Noise"].entries()) {
    await page.getByRole("figure", { name }).scrollIntoViewIfNeeded();
    // Waiting by a locator would itself be work for the main thread.
    await page.waitForFunction(
      (pages) => document.querySelectorAll("[data-testid=page]").length >= pages,
      2 * world + 2,
      { polling: 250 },
    );
  }
  await controls(page).getByText("Done").waitFor();
  const { traceEvents } = JSON.parse(await browser.stopTracing());

  const thread = ({ pid, tid }) => `${pid}/${tid}`;
  const mains = traceEvents.filter(({ args }) => args?.name === "CrRendererMain").map(thread);
  const tasks = traceEvents.filter(
    (event) => event.dur && event.name.endsWith("RunTask") && mains.includes(thread(event)),
  );
  const longest = (key) =>
    Math.round(tasks.reduce((most, it) => Math.max(most, it[key] ?? 0), 0) / 100) / 10;
  return {
    "main thread": {
      tasks: tasks.length,
      [`over ${LONG_TASK} ms`]: tasks.filter(({ dur }) => dur > 1000 * LONG_TASK).length,
      "longest ms": longest("dur"),
      "longest ms of CPU": longest("tdur"),
    },
  };
}

async function memoryOf(page) {
  const tab = await page.context().newCDPSession(page);
  await tab.send("HeapProfiler.collectGarbage");
  const { usedSize } = await tab.send("Runtime.getHeapUsage");
  const { nodes, jsEventListeners } = await tab.send("Memory.getDOMCounters");
  const browser = await page.context().browser().newBrowserCDPSession();
  const { processInfo } = await browser.send("SystemInfo.getProcessInfo");
  const renderers = processInfo.filter(({ type }) => type === "renderer").map(({ id }) => id);
  const kilobytes = String(execFileSync("ps", ["-o", "rss=", "-p", renderers.join()])).match(
    /\d+/g,
  );
  return {
    "process MB": Math.round((Math.max(...kilobytes) * 1024) / 1e6),
    "script heap MB": Number((usedSize / 1e6).toFixed(1)),
    nodes,
    listeners: jsEventListeners,
    workers: page.workers().length,
  };
}

/** Each round starts three learners, teaches them a batch and resets them. */
async function resets(page) {
  const rows = {};
  for (let round = 1; round <= RESETS; round++) {
    await press(page, "Step");
    await page.getByTestId("tally").waitFor();
    await press(page, "Reset");
    if (round % 20 > 0) continue;
    // Chromium gives a busy worker two seconds to end.
    await page.waitForTimeout(2500);
    rows[`${round} resets`] = await memoryOf(page);
  }
  return rows;
}

const parts = { pad, race, resets };
const wanted = process.argv.length > 2 ? process.argv.slice(2) : Object.keys(parts);
for (const name of wanted) {
  if (!Object.hasOwn(parts, name)) throw new Error(`${name} is not one of ${Object.keys(parts)}`);
  await visit({}, async (page) => console.table(await parts[name](page)));
}
