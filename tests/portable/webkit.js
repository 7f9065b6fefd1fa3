// A session of WebKitGTK, and a server for the built site. Playwright drives only its own patched
// WebKit, and Puppeteer none, so this speaks WebDriver.
import { spawn } from "node:child_process";
import { once } from "node:events";
import { createServer } from "node:net";
import { join } from "node:path";
import { after } from "node:test";
import { expect as strictly } from "@playwright/test";
import { preview } from "vite";
import { root } from "../support/files.js";

export const expect = strictly.configure({ timeout: 300_000 });

const probe = createServer();
await once(probe.listen(0, "127.0.0.1"), "listening");
const { port } = probe.address();
await once(probe.close(), "close");

async function send(method, path, body) {
  const request = { method, body: JSON.stringify(body) };
  const { value } = await (await fetch(`http://127.0.0.1:${port}/${path}`, request)).json();
  if (value?.error) throw new Error(`${path}: ${value.error}: ${value.message}`);
  return value;
}

export const site = await preview({ root: join(root, "web"), preview: { port: 0 } });
const driver = spawn("WebKitWebDriver", [`--port=${port}`], { stdio: "ignore" });
process.on("exit", () => driver.kill());
await expect(() => send("GET", "status")).toPass({ timeout: 30_000 });
const { sessionId, capabilities } = await send("POST", "session", { capabilities: {} });
after(async () => {
  await send("DELETE", `session/${sessionId}`);
  driver.kill();
  await site.close();
});

export { capabilities };
export const command = (name, body = {}) => send("POST", `session/${sessionId}/${name}`, body);
export const inPage = (script, ...args) =>
  command("execute/sync", { script: `return (${script})(...arguments)`, args });
