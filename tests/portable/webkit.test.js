// The first page's main job in WebKitGTK.
import assert from "node:assert/strict";
import { test } from "node:test";
import { DIGITS, SYMBOLS } from "../../e2e/drawings.ts";
import { capabilities, command, expect, inPage, site } from "./webkit.js";

const texts = (id) =>
  inPage(
    (id) => Array.from(document.querySelectorAll(`[data-testid=${id}]`), (it) => it.textContent),
    id,
  );
const shown = (id) => expect.poll(async () => (await texts(id)).join("\n"));

async function boxOf(selector) {
  const find = (selector) => {
    const element = document.querySelector(`${selector}:not(:disabled)`);
    element?.scrollIntoView({ block: "center", behavior: "instant" });
    return element?.getBoundingClientRect().toJSON();
  };
  await expect.poll(() => inPage(find, selector)).toBeTruthy();
  return inPage(find, selector);
}

function drag(points) {
  const move = ([x, y]) => ({ type: "pointerMove", x: Math.round(x), y: Math.round(y) });
  const [first, ...rest] = points.map(move);
  const [down, up] = ["pointerDown", "pointerUp"].map((type) => ({ type, button: 0 }));
  const mouse = { type: "pointer", id: "mouse", actions: [first, down, ...rest, up] };
  return command("actions", { actions: [mouse] });
}

async function press(name) {
  const { x, y, width, height } = await boxOf(`button[aria-label="${name}"]`);
  await drag([[x + width / 2, y + height / 2]]);
}

async function draw(strokes) {
  await press("Clear");
  const { x, y, width } = await boxOf("[data-testid=pad]");
  for (const stroke of strokes) {
    await drag(stroke.map((at) => [x + (width * at[0]) / 100, y + (width * at[1]) / 100]));
  }
}

test(`WebKitGTK ${capabilities.browserVersion} reads, rebuilds, forks and keeps a lesson`, async () => {
  await command("window/rect", { width: 1280, height: 900 });
  await command("url", { url: `${site.resolvedUrls.local[0]}?plan=1x6-2x6` });
  await shown("scores").not.toBe("");
  for (const digit of ["7", "3"]) {
    await draw(DIGITS[digit]);
    await shown("prediction").toBe(digit);
  }

  await shown("contender").toMatch(/^3 scores/);
  const [atMean] = await texts("unexplained");
  // One direction alone may explain less than the last digit shown.
  for (let step = 0; step < 4; step++) await press("Next direction");
  await shown("standing").toContain("With 4 directions");
  assert.ok(Number((await texts("unexplained"))[0]) < Number(atMean));

  await press("Play");
  await shown("narration").toContain("Done");
  await shown("page").toMatch(/^Page 1.*\nPage 2[^\n]*$/);
  await shown("neuron-accuracy").toMatch(/^9\d\.\d%\n9\d\.\d%$/);

  await draw(SYMBOLS.heart);
  await press("It is 5");
  await shown("prediction").toBe("5");
  await command("refresh");
  await shown("scores").not.toBe("");
  await draw(SYMBOLS.heart);
  await shown("prediction").toBe("5");
});
