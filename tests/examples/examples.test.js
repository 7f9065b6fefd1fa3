// The JavaScript examples, outside the checkout, on the package as npm packs it.
import assert from "node:assert/strict";
import { cpSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { after, test } from "node:test";
import { chromium } from "@playwright/test";
import { build, createServer, preview } from "vite";
import { chance, styles } from "../../tools/pretraining/draw.ts";
import { findBrowser } from "../../tools/setup/find-browser.js";
import { projectOf, runIn } from "../apps/project.js";
import { folderOf, root } from "../support/files.js";
import { written } from "../support/written.js";

const project = projectOf();
const run = (...command) => runIn(project, ...command);
for (const example of ["node", "page"]) {
  cpSync(join(root, "examples", example), project, { recursive: true });
}

test("Node reads a digit", () => assert.match(run("node", "read-digit.js"), /^7, /));

test("Node learns embeddings, one class after the other", () => {
  assert.deepEqual(run("node", "embeddings.js").match(/^\w+/gm), ["English", "German", "Spanish"]);
});

test("Node learns three intents from sentences, adds a fourth, and turns away what is none", () => {
  const example = (name) => [name, readFileSync(join(root, "examples/intents", name))];
  const intents = projectOf(Object.fromEntries(["package.json", "intents.js"].map(example)));
  assert.deepEqual(runIn(intents, "node", "intents.js").match(/^\w+/gm), [
    ...["weather", "alarm", "balance", "none"],
    ...["music", "weather", "none"],
  ]);
});

test("the types need nothing else, and catch a wrong argument", () => {
  const code = `import { Neuron } from "atlas-neuron";
    import { NeuronWorker } from "atlas-neuron/worker";
    const label: string = (await Neuron.forDigits()).predict(new Float32Array(784))[0].label;
    const worker = await NeuronWorker.forDigits();
    const pages: number = (await worker.state()).pages;
    // @ts-expect-error
    await worker.predict(label.length + pages);`;
  writeFileSync(join(project, "typed.ts"), code);
  run(
    join(root, "node_modules/.bin/tsc"),
    "--strict",
    "--noEmit",
    "--module",
    "nodenext",
    "typed.ts",
  );
});

const browser = await chromium.launch({ executablePath: findBrowser() });
after(() => browser.close());

const config = { root: project, logLevel: "error", configFile: false };
const servers = {
  "a plain script tag": () => preview({ ...config, build: { outDir: "." } }),
  "Vite's development server": async () => (await createServer(config)).listen(),
  "Vite's build": () => build(config).then(() => preview(config)),
};
for (const [name, serve] of Object.entries(servers)) {
  test(`the page reads a photo from ${name}`, async (context) => {
    const server = await serve();
    context.after(() => server.close());
    const page = await browser.newPage();
    await page.goto(server.resolvedUrls.local[0]);
    const photo = join(folderOf(), "photo.jpg");
    await (await styles["phone-photo-exif.jpg"](written[4], chance(1))).toFile(photo);
    await page.setInputFiles("input", photo);
    assert.equal(await page.locator("output:not(:empty)").textContent(), "4");
    await page.close();
  });
}
