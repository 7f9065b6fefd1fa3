// The packed package in small apps, one for each tool that users build with.
// `scripts/test examples` runs the quick ones, and `tests/long/install apps` all.
import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { on } from "node:events";
import { cpSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { after, describe, test } from "node:test";
import { stripVTControlCharacters } from "node:util";
import { chromium } from "@playwright/test";
import { preview } from "vite";
import { findBrowser } from "../../tools/setup/find-browser.js";
import { folderOf } from "../support/files.js";
import { projectOf, runIn } from "./project.js";

const READ = "7 | 4";
const slow = { skip: !process.env.ATLAS_ALL_APPS && "left to tests/long/install" };

const read = readFileSync(join(import.meta.dirname, "read.js"), "utf8");
const main = (tell, setUp = "") =>
  `import { read } from "./read.js"; ${setUp}; read().then((text) => ${tell});`;
const SHOW = 'document.querySelector("output").append(text)';
const html = (script) => `<!doctype html><link rel="icon" href="data:,"><output></output>${script}`;
const module = (source) => `<script type="module" src="${source}"></script>`;
const locating = (places) => `import { locateFiles } from "atlas-neuron"; locateFiles(${places})`;

const app = (files, ...packages) =>
  projectOf({ "read.js": read, "main.js": main(SHOW), ...files }, ...packages);
const tool = (project, name) => join(project, "node_modules/.bin", name);
const run = (project, name, line = "") => runIn(project, tool(project, name), ...line.split(" "));
const distOf = (project) => join(project, "node_modules/atlas-neuron/dist");

const browser = await chromium.launch({ executablePath: findBrowser() });
after(() => browser.close());

/** The address of a static host for the folder. Any origin may read it. */
async function host(context, folder) {
  const server = await preview({
    root: folder,
    configFile: false,
    logLevel: "error",
    appType: "mpa",
    build: { outDir: "." },
    preview: { port: 0, cors: true },
  });
  context.after(() => server.close());
  return server.resolvedUrls.local[0];
}

/** The address of a tool's own server. */
async function serve(context, project, name, line) {
  const server = spawn(tool(project, name), line.split(" "), {
    cwd: project,
    env: { ...process.env, NEXT_TELEMETRY_DISABLED: "1" },
    stdio: ["ignore", "pipe", "inherit"],
  });
  context.after(() => server.kill());
  for await (const [chunk] of on(server.stdout, "data", { close: ["end"] })) {
    const [address] = stripVTControlCharacters(`${chunk}`).match(/http:\/\/\S+:\d+/) ?? [];
    if (address) return address;
  }
  assert.fail(`${name} did not start`);
}

async function shownAt(address) {
  const page = await browser.newPage();
  page.setDefaultTimeout(180_000);
  const faults = [];
  page.on("pageerror", (error) => faults.push(error.message));
  await page.goto(address);
  const text = await page.locator("output:not(:empty)").textContent();
  await page.close();
  assert.deepEqual(faults, []);
  return text;
}

for (const version of ["7.3.8", "8.4.6"]) {
  test(`Vite ${version}`, slow, async (context) => {
    const project = app({ "index.html": html(module("./main.js")) }, `vite@${version}`);
    await context.test("in development", async (context) => {
      assert.equal(await shownAt(await serve(context, project, "vite", "dev --port 0")), READ);
    });
    await context.test("built", async (context) => {
      run(project, "vite", "build");
      assert.equal(await shownAt(await host(context, join(project, "dist"))), READ);
    });
  });
}

test("webpack", async (context) => {
  const project = app(
    {
      "dist/index.html": html('<script src="main.js"></script>'),
      "build.js": `import webpack from "webpack";
        webpack({ mode: "production", entry: "./main.js", performance: false }, (error, stats) => {
          if (error || stats.hasErrors() || stats.hasWarnings()) throw error ?? stats.toString();
        });`,
    },
    "webpack@5.114.4",
  );
  runIn(project, "node", "build.js");
  assert.equal(await shownAt(await host(context, join(project, "dist"))), READ);
});

test("esbuild", async (context) => {
  const folder = 'require.resolve("atlas-neuron/atlas.wasm").replace("atlas.wasm", "")';
  const project = app(
    {
      "located.js": main(SHOW, locating('"/atlas"')),
      "node.js": main("console.log(text)"),
      "node-located.js": main("console.log(text)", locating(folder)),
      "site/esm.html": html(module("esm.js")),
      "site/iife.html": html('<script src="iife.js"></script>'),
      "site/lost.html": html(module("lost.js")),
    },
    "esbuild@0.28.2",
  );
  cpSync(distOf(project), join(project, "site/atlas"), { recursive: true });
  const bundle = (line) => run(project, "esbuild", `--bundle --log-level=error ${line}`);
  const site = await host(context, join(project, "site"));
  const bothAdvise = /locateFiles.* \| .*locateFiles/s;

  for (const format of ["esm", "iife"]) {
    await context.test(format, async () => {
      bundle(`located.js --format=${format} --outfile=site/${format}.js`);
      assert.equal(await shownAt(`${site}${format}.html`), READ);
    });
  }
  await context.test("CommonJS for Node", () => {
    bundle("node-located.js --platform=node --outfile=located.cjs");
    assert.equal(runIn(project, "node", "located.cjs").trim(), READ);
  });
  await context.test("a bundle without the files says what to do", async () => {
    bundle("main.js --format=esm --outfile=site/lost.js");
    assert.match(await shownAt(`${site}lost.html`), bothAdvise);
    bundle("node.js --platform=node --outfile=lost.cjs");
    assert.match(runIn(project, "node", "lost.cjs"), bothAdvise);
  });
});

test("a plain page, with the package on a second origin", async (context) => {
  const cdn = await host(context, distOf(app()));
  const imports = { "atlas-neuron": `${cdn}index.js`, "atlas-neuron/worker": `${cdn}worker.js` };
  const map = `<script type="importmap">${JSON.stringify({ imports })}</script>`;
  const files = { "index.html": html(map + module("main.js")), "main.js": main(SHOW) };
  assert.equal(await shownAt(await host(context, folderOf({ ...files, "read.js": read }))), READ);
});

test("Next.js", slow, async (context) => {
  const project = app(
    {
      "app/layout.js": "export default ({ children }) => <html><body>{children}</body></html>;",
      "app/page.js": `"use client";
        import { useEffect, useState } from "react";
        import { read } from "../read.js";
        export default function Page() {
          const [text, setText] = useState("");
          useEffect(() => void read().then(setText), []);
          return <output>{text}</output>;
        }`,
    },
    ...["next@16.5.3", "react@19.3.1", "react-dom@19.3.1"],
  );
  for (const bundler of ["turbopack", "webpack"]) {
    await context.test(`a client component, with ${bundler}`, async (context) => {
      run(project, "next", `build --${bundler}`);
      const address = await serve(context, project, "next", "start --hostname 127.0.0.1 --port 0");
      assert.equal(await shownAt(address), READ);
    });
  }
});

test("Jest", slow, () => {
  const project = app(
    {
      "read.test.js": `import { readFileSync } from "node:fs";
        import { Neuron } from "atlas-neuron";
        import { read } from "./read.js";
        test("reads", async () => expect(await read()).toBe("${READ}"), 60000);
        test("takes and throws what is of Node's own realm", async () => {
          const file = readFileSync("node_modules/atlas-neuron/dist/digits.atlas");
          expect((await Neuron.load(file.buffer)).labels).toHaveLength(10);
          await expect(Neuron.load(file.subarray(9))).rejects.toThrow("not an .atlas file");
        }, 60000);`,
    },
    "jest@30.5.2",
  );
  runIn(project, "node", "--experimental-vm-modules", tool(project, "jest"));
});

describe("TypeScript 5.0", slow, () => {
  const code = `import { Neuron } from "atlas-neuron";
    import { Learner } from "atlas-neuron/lab";
    import { runLock } from "atlas-neuron/locks";
    import { NeuronWorker } from "atlas-neuron/worker";
    export async function use(neuron: Neuron, worker: NeuronWorker) {
      const files: Uint8Array[] = [neuron.save(), await worker.save()];
      // @ts-expect-error
      await worker.predict(files.length);
      return [Learner, runLock];
    }`;
  for (const options of ["commonjs --moduleResolution node", "nodenext"]) {
    test(`--module ${options}`, () => {
      const project = projectOf({ "use.ts": code }, "typescript@5.0.4");
      run(project, "tsc", `use.ts --strict --noEmit --target es2022 --module ${options}`);
    });
  }
});
