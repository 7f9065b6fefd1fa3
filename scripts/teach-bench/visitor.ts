// Uses the built page as a visitor does.
import { existsSync, mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { type Browser, chromium, type Page } from "@playwright/test";
import Papa from "papaparse";
import { button } from "../../e2e/hand.ts";
import { Host } from "../../e2e/host.ts";
import { download, type Files, give, openFiles, unzip, zip } from "../../e2e/teach/steps.ts";
import { findBrowser } from "../setup/find-browser.js";
import type { Item, Pictures } from "./data.ts";

export const ROOT = join(import.meta.dirname, "../..");
const KEPT = join(ROOT, "build/teach-bench");

export const idle = (page: Page) =>
  page.waitForFunction(
    () => document.querySelector(".card") && !document.querySelector("[aria-busy=true]"),
    null,
    { polling: 250 },
  );

/** A project that the page has saved, with the rows that its model made. */
export class Embedded {
  readonly #files: Record<string, Buffer>;
  readonly #notes = new Map<string, { path: string; row: number }>();
  readonly #size: number;

  constructor(files: Record<string, Buffer>) {
    this.#files = files;
    const notes = JSON.parse(String(files["project.json"]));
    this.#size = notes.embedder.size;
    for (const path of Object.keys(files)) {
      const note = notes.files[path.split("/")[1] ?? ""];
      if (note) this.#notes.set(note.name, { path, row: note.row });
    }
  }

  rowOf({ key }: Item) {
    const start = 4 * this.#size * (this.#notes.get(key)?.row as number);
    return new Float32Array(
      Uint8Array.from(this.#files["embeddings.bin"]?.subarray(start, start + 4 * this.#size) ?? [])
        .buffer,
    );
  }

  /** The project with these pictures alone. */
  async only(items: Item[]): Promise<Files> {
    const paths = [
      "project.json",
      "embeddings.bin",
      ...items.map(({ key }) => this.#notes.get(key)?.path as string),
    ];
    return {
      "part.zip": await zip(
        Object.fromEntries(paths.map((path) => [path, this.#files[path] as Buffer])),
      ),
    };
  }
}

export class Visitor {
  readonly #host = new Host();
  #browser?: Browser;

  /** In a profile of its own. With `rival`, the other picture model stands in for the page's. */
  async visit<Result>(use: (page: Page) => Promise<Result>, rival = false): Promise<Result> {
    if (!this.#browser) {
      await this.#host.start();
      const args = ["--use-fake-device-for-media-stream=fps=30", "--use-fake-ui-for-media-stream"];
      this.#browser = await chromium.launch({ executablePath: findBrowser(), args });
    }
    const page = await this.#browser.newPage({ baseURL: this.#host.url, serviceWorkers: "block" });
    page.setDefaultTimeout(3_600_000);
    const path = join(ROOT, "build/rival-model/dinov2.onnx");
    if (rival) await page.context().route("**/models/photos-*", (route) => route.fulfill({ path }));
    return use(page).finally(() => page.close());
  }

  async embed(name: string, pictures: Pictures, rival = false): Promise<Embedded> {
    const path = join(KEPT, `${name}.zip`);
    if (!existsSync(path)) {
      const saved = await this.visit(async (page) => {
        await openFiles(page, { [`${name}.zip`]: await zip(pictures) });
        await idle(page);
        return download(page, "Save the project");
      }, rival);
      mkdirSync(KEPT, { recursive: true });
      writeFileSync(path, saved);
    }
    return new Embedded(await unzip(readFileSync(path)));
  }

  /** Opens a project and labels more in bulk. Gives the answer and the closest class, by key. */
  label(project: Files, asked: Files, rival = false) {
    return this.visit(async (page) => {
      await openFiles(page, project);
      await idle(page);
      const arrival = page.waitForEvent("download");
      await give(button(page, "Label files"), asked);
      const csv = readFileSync(await (await arrival).path(), "utf8");
      const rows = Papa.parse<[string, string, string]>(csv, { skipEmptyLines: true }).data.slice(
        1,
      );
      // The page puts a quote before whatever a spreadsheet would take for a formula.
      return new Map(
        rows.map(([key, answer, closest]) => [
          key.replace(/^'(?=[=+\-@])/, ""),
          { answer, closest },
        ]),
      );
    }, rival);
  }

  /** The rows that the page's model makes of the sentences, read from its storage. */
  async embedSentences(items: Item[]) {
    const rows = await this.visit(async (page) => {
      await openFiles(page, tableOf(items.map(({ key }) => ({ key, label: "all" }))));
      await idle(page);
      return page.evaluate(async () => {
        const result = <T>(request: IDBRequest<T>) =>
          new Promise<T>((resolve) =>
            request.addEventListener("success", () => resolve(request.result)),
          );
        const db = await result(indexedDB.open("atlas-neuron-teach"));
        const all = (name: string) => result(db.transaction(name).objectStore(name).getAll());
        const [examples, embeddings] = [await all("examples"), await all("embeddings")];
        if (examples.length !== embeddings.length) throw new Error("some rows are not stored");
        return JSON.stringify(examples.map(({ content }, i) => [content, [...embeddings[i].row]]));
      });
    });
    const byKey = new Map<string, number[]>(JSON.parse(rows));
    return ({ key }: Item) => Float32Array.from(byKey.get(key) as number[]);
  }

  async leave() {
    await this.#browser?.close();
    this.#host.stop();
  }
}

export const tableOf = (items: Item[]): Files => ({
  "requests.csv": Papa.unparse([["text", "label"], ...items.map(({ key, label }) => [key, label])]),
});
