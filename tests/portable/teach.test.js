// The teaching page's main jobs in Firefox and WebKitGTK, which must answer as Chromium does. Each
// has another driver, so the steps use only what all three have: an address, and a script in the page.
import assert from "node:assert/strict";
import { test } from "node:test";
import { chromium } from "@playwright/test";
import Papa from "papaparse";
import { launch } from "puppeteer-core";
import { awkwardPictures, photo, SENTENCES, take, zip } from "../../e2e/teach/steps.ts";
import { findBrowser, findFirefox } from "../../tools/setup/find-browser.js";
import { command, expect, inPage, site } from "./webkit.js";

const address = `${site.resolvedUrls.local[0]}teach/`;
const TAUGHT = Object.entries(SENTENCES).flatMap(([label, all]) =>
  all.map((text) => `${text};${label}`),
);
const PILE = [
  "Is it going to snow?",
  "",
  "Please wake me at five",
  "Will the sun shine",
  "Ring at six",
];

/** Runs in the page. It presses a button, or gives it files. False while there is no such button. */
function press(name, files) {
  const button = document.querySelector(`button[aria-label^="${name}"]:not([aria-disabled=true])`);
  if (!button) return false;
  HTMLAnchorElement.prototype.click = async function () {
    window.saved = await (await fetch(this.href)).text();
  };
  if (!files) return button.click() ?? true;
  const transfer = new DataTransfer();
  for (const [path, base64] of files) {
    transfer.items.add(new File([Uint8Array.from(atob(base64), (it) => it.charCodeAt(0))], path));
  }
  button.nextElementSibling.files = transfer.files;
  return button.nextElementSibling.dispatchEvent(new Event("change"));
}

async function answersOf({ go, reload, run }) {
  const until = (script, ...args) =>
    expect.poll(() => run(script, ...args), { intervals: [500] }).toBeTruthy();
  const shows = (text) =>
    expect.poll(() => run(() => document.body.textContent), { intervals: [500] }).toContain(text);
  const idle = () => until(() => !document.querySelector("[aria-busy=true]"));
  const give = (name, files) =>
    until(
      press,
      name,
      Object.entries(files).map(([path, it]) => [path, Buffer.from(it).toString("base64")]),
    );
  async function downloaded() {
    await until(() => window.saved);
    return Papa.parse(await run(() => window.saved), { header: true, skipEmptyLines: true }).data;
  }

  await go(address);
  await give("Open a zip or CSV", { "taught.csv": ["Request;Team", ...TAUGHT].join("\n") });
  await until(press, "Use these columns");
  await shows("of 10");
  await run(() => location.assign(`${location.hash}&pile`));
  await give("Open a pile", {
    "pile.csv": ["No;Message", ...PILE.map((it, i) => `${i};${it}`)].join("\n"),
  });
  await until(press, "Use these columns");
  await until(() => document.querySelector("[data-testid=answered]"));
  await until(press, "Right ");
  await shows("You have labelled 1 of 4");
  await shows("Saved");
  await reload();
  await shows("You have labelled 1 of 4");
  await until(() => document.querySelector("[data-testid=answered]"));
  await until(press, "Download with answers");
  const sentences = await downloaded();
  assert.deepEqual(
    sentences.map((row) => row.Message),
    PILE,
  );

  await go(address);
  const photos = {};
  for (const shape of ["ring", "fence"]) {
    for (const pose of [1, 2, 3]) photos[`${shape}/${pose}.jpg`] = await photo(shape, pose);
  }
  await give("Open a zip or CSV", { "things.zip": await zip(photos) });
  await shows("of 6");
  await shows("Saved");
  await reload();
  await shows("of 6");
  await idle();
  await give("Label files", { ...(await awkwardPictures()), "ring.jpg": await photo("ring", 4) });
  const pictures = await downloaded();

  await go(address);
  const sounds = {};
  for (const noise of ["whistle", "buzz"]) {
    for (const way of [1, 2, 3]) sounds[`${noise}/${way}.wav`] = await take(noise, [way], 44_100);
  }
  await give("Open a zip or CSV", { "noises.zip": await zip(sounds) });
  await shows("of 6");
  await idle();
  await give("Label files", {
    "buzz.wav": await take("buzz", [4], 48_000),
    "hiss.wav": await take("hiss", [1], 22_050),
  });
  return [...sentences, ...pictures, ...(await downloaded())];
}

const driving = (page) => ({
  go: (url) => page.goto(url, { timeout: 0 }),
  reload: () => page.reload({ timeout: 0 }),
  run: (script, ...args) =>
    page.evaluate(`(it => it instanceof Node || it)((${script})(...${JSON.stringify(args)}))`),
});

async function answersIn(opening) {
  const browser = await opening;
  return answersOf(driving(await browser.newPage())).finally(() => browser.close());
}

const expected = answersIn(chromium.launch({ executablePath: findBrowser() }));

async function assertSame(answers) {
  const plain = ({ probability: _, ...row }) => row;
  assert.deepEqual(answers.map(plain), (await expected).map(plain));
  for (const [i, row] of (await expected).entries()) {
    const own = answers[i].probability;
    assert.ok(Math.abs(row.probability - own) <= 0.02, `${own} for ${JSON.stringify(row)}`);
  }
}

test("Firefox labels a pile, photos and sounds as Chromium does", async () => {
  const firefox = launch({ browser: "firefox", executablePath: findFirefox(), timeout: 0 });
  await assertSame(await answersIn(firefox));
});

test("WebKitGTK labels a pile, photos and sounds as Chromium does", async () => {
  const go = (url) => command("url", { url });
  await assertSame(await answersOf({ go, reload: () => command("refresh"), run: inPage }));
});
