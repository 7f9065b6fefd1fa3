import assert from "node:assert/strict";
import { once } from "node:events";
import { createServer } from "node:http";
import { after, test } from "node:test";
import { setImmediate } from "node:timers/promises";
import { expose } from "comlink";
import { Bridge } from "../../web/src/bridge/bridge.ts";
import { download, MOST_SILENCE_MS, withTimeout } from "../../web/src/data/download.ts";

const REPLIES = {
  "/silent": () => {},
  "/stalled": (response) => response.write("half"),
  "/cut": (response) => response.write("half", () => response.destroy()),
  "/busy": (response) => response.writeHead(503).end(),
  "/text": (response) => response.end("not JSON"),
};
const server = createServer(({ url }, response) => REPLIES[url](response)).listen(0, "127.0.0.1");
await once(server, "listening");
const at = (name) => new URL(`http://127.0.0.1:${server.address().port}/${name}`);
after(() => server.close().closeAllConnections());

test("a server that falls silent is given up, before or during its answer", async () => {
  for (const name of ["silent", "stalled"]) {
    await assert.rejects(
      withTimeout(fetch, 200)(at(name)).then((response) => response.text()),
      {
        name: "DownloadError",
        message: `${name} could not be downloaded: the server does not answer`,
      },
    );
  }
});

test("a slow download is not, and keeps its type", async (t) => {
  t.mock.timers.enable({ apis: ["setTimeout"] });
  async function* trickle(signal) {
    for (const byte of Buffer.from("slowly")) {
      await setImmediate();
      t.mock.timers.tick(40);
      signal.throwIfAborted();
      yield Uint8Array.of(byte);
    }
  }
  const headers = { "content-type": "application/wasm" };
  const slow = async (_, { signal }) =>
    new Response(ReadableStream.from(trickle(signal)), { headers });
  const response = await withTimeout(slow, 100)("slow");
  assert.equal(response.headers.get("content-type"), "application/wasm");
  assert.equal(await response.text(), "slowly");
});

test("a worker whose script never arrives is given up, and one that has started is not", async (t) => {
  t.mock.timers.enable({ apis: ["setTimeout"] });
  const [missing, started] = [new MessageChannel(), new MessageChannel()];
  t.after(() => [missing, started].map(({ port1 }) => port1.close()));
  expose({ greet: () => "hello" }, started.port2);
  const [dead, live] = [missing, started].map(({ port1 }) => new Bridge(port1));
  const greet = (api) => api.greet();
  const waiting = dead.call(greet);
  await live.call(greet);
  await live.call(greet);
  t.mock.timers.tick(10 * MOST_SILENCE_MS);
  await assert.rejects(waiting, /script .* the server does not answer/);
  assert.equal(await live.call(greet), "hello");
});

test("each other failure names the file and its cause", async () => {
  const causes = { cut: /^cut .*no connection/, busy: /^busy .*HTTP 503/, text: /^text .*damaged/ };
  for (const [name, message] of Object.entries(causes)) {
    const json = download(at(name), (response) => response.json());
    await assert.rejects(json, { name: "DownloadError", message });
  }
});
