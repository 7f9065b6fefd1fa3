// A static host for the built site, which a test can break and deploy to. Tests of the service
// worker need one, because a browser's offline switch and Playwright's routes pass it by.
import { once } from "node:events";
import { readdirSync, readFileSync } from "node:fs";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { basename, extname, join, relative } from "node:path";

const SITE = join(import.meta.dirname, "../web/dist");
const BASE = "/away/";
const TYPES: Partial<Record<string, string>> = {
  ".html": "text/html",
  ".js": "text/javascript",
  ".css": "text/css",
  ".svg": "image/svg+xml",
  ".wasm": "application/wasm",
};

/** The built site as a release of its own: every hashed file has another name. */
function release(version: number): Map<string, Buffer> {
  const paths = readdirSync(SITE, { recursive: true, withFileTypes: true })
    .filter((entry) => entry.isFile())
    .map((entry) => relative(SITE, join(entry.parentPath, entry.name)));
  const hashed = paths.filter((path) => path.includes("assets/")).map((path) => basename(path));
  const renamed = (text: string) =>
    [...new Set(hashed)].reduce((all, name) => all.replaceAll(name, `v${version}-${name}`), text);
  return new Map(
    paths.map((path) => {
      const bytes = readFileSync(join(SITE, path));
      if (!/\.(html|js|css)$/.test(path)) return [renamed(path), bytes];
      // In sw.js, a file without a hash in its name has a revision.
      const text = renamed(String(bytes)).replaceAll('"revision":"', `"revision":"${version}`);
      return [renamed(path), Buffer.from(text)];
    }),
  );
}

export class Host {
  state: "well" | "silent" | "busy" = "well";
  #version = 1;
  #files = release(1);
  readonly #server = createServer(({ url = "" }, response) => {
    if (this.state === "silent") return;
    const path = url
      .slice(BASE.length)
      .replace(/\?.*/, "")
      .replace(/(^|\/)$/, "$1index.html");
    const file = this.#files.get(path);
    if (this.state === "busy" || !file) {
      response.writeHead(this.state === "busy" ? 503 : 404).end();
      return;
    }
    const type = TYPES[extname(path)] ?? "application/octet-stream";
    // As on GitHub Pages.
    response.writeHead(200, { "content-type": type, "cache-control": "max-age=600" }).end(file);
  });

  async start() {
    await once(this.#server.listen(0, "127.0.0.1"), "listening");
  }

  get url() {
    return `http://127.0.0.1:${(this.#server.address() as AddressInfo).port}${BASE}`;
  }

  deploy() {
    this.#files = release(++this.#version);
  }

  stop() {
    this.#server.close().closeAllConnections();
  }
}
