// Usage: node scripts/bench-page.js
// Times the built site from a pointer's move to the new scores being in the document: the trip to
// the worker and back, preparing the digit, predicting and rendering.
import { visit } from "./setup/visit.js";

const FRAME = 16;
const LOOPS = 5;
const POINTS = 40;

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
    await page.getByRole("button", { name: "Clear" }).click({ force: true });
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

await visit({}, async (page) => {
  const alone = summary(await drawSpirals(page));
  await page
    .getByRole("figure", { name: "Training live" })
    .getByRole("button", { name: "Play" })
    .click();
  await page.getByTestId("tally").waitFor();
  console.table({ "pad alone": alone, "while training": summary(await drawSpirals(page)) });
});
