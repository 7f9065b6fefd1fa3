// Usage: node visit.js FOLDER. Serves the example's page, and prints its answers to two flowers.
import { createServer as createHttpServer } from "node:http";
import { resolve } from "node:path";
import { chromium } from "@playwright/test";
import { createServer } from "vite";
import { findBrowser } from "../../tools/setup/find-browser.js";

const root = resolve(import.meta.dirname, "../..");
const server = await createServer({
  root: process.argv[2],
  configFile: false,
  logLevel: "error",
  resolve: { alias: { "atlas-neuron": `${root}/dist/index.js` } },
  server: { middlewareMode: true, ws: false, fs: { allow: [root, process.argv[2]] } },
});
const http = createHttpServer(server.middlewares);
await new Promise((listening) => http.listen(0, "127.0.0.1", listening));
const browser = await chromium.launch({ executablePath: findBrowser() });
try {
  const page = await browser.newPage();
  await page.goto(`http://127.0.0.1:${http.address().port}/`);
  const output = page.locator("output:not(:empty)");
  console.log(await output.textContent());
  const flower = { sepalLength: "6.5", sepalWidth: "3", petalLength: "5.5", petalWidth: "2" };
  for (const [name, size] of Object.entries(flower)) await page.fill(`[name=${name}]`, size);
  console.log(await output.textContent());
} finally {
  await browser.close();
  await server.close();
  http.close();
}
