// Uses the built page as a visitor does.
import { existsSync, mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { type Browser, chromium, type Page } from "@playwright/test";
import Papa from "papaparse";
import { button } from "../../e2e/hand.ts";
import { Host } from "../../e2e/host.ts";
import {
  download,
  downloadAfter,
  type Files,
  give,
  openFiles,
  unzip,
  zip,
} from "../../e2e/teach/steps.ts";
import { findBrowser } from "../../tools/setup/find-browser.js";
import type { Item, Pictures } from "./data.ts";

export const ROOT = join(import.meta.dirname, "../..");
export const KEPT = join(ROOT, "build/teach-bench");

export const idle = (page: Page) =>
  page.waitForFunction(
    () => document.querySelector(".card") && !document.querySelector("[aria-busy=true]"),
    null,
    { polling: 250 },
  );

/** Labels the files in bulk. */
export async function bulkAnswers(page: Page, asked: Files) {
  const csv = await downloadAfter(page, () => give(button(page, "Label files"), asked));
  const options = { header: true, skipEmptyLines: true };
  return Papa.parse<Record<string, string>>(String(csv), options).data.map((row) => ({
    key: row.file ?? row.text ?? "",
    answer: row.answer ?? "",
    closest: row["closest class"] ?? "",
    probability: Number(row.probability),
  }));
}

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

  /** In a profile of its own. */
  async visit<Result>(use: (page: Page) => Promise<Result>): Promise<Result> {
    if (!this.#browser) {
      await this.#host.start();
      const args = ["--use-fake-device-for-media-stream=fps=30", "--use-fake-ui-for-media-stream"];
      this.#browser = await chromium.launch({ executablePath: findBrowser(), args });
    }
    const page = await this.#browser.newPage({ baseURL: this.#host.url, serviceWorkers: "block" });
    page.setDefaultTimeout(3_600_000);
    return use(page).finally(() => page.close());
  }

  async embed(name: string, pictures: Pictures, model = "resnet18"): Promise<Embedded> {
    const path = join(KEPT, `${name}.zip`);
    if (!existsSync(path)) {
      const project = { format: "atlas-neuron project", version: 1, kind: "photos", name, model };
      const notes = JSON.stringify({ ...project, familiarShare: 0.97, classes: [], files: {} });
      const saved = await this.visit(async (page) => {
        await openFiles(page, {
          [`${name}.zip`]: await zip({ ...pictures, "project.json": notes }),
        });
        await idle(page);
        return download(page, "Save the project");
      });
      mkdirSync(KEPT, { recursive: true });
      writeFileSync(path, saved);
    }
    return new Embedded(await unzip(readFileSync(path)));
  }

  /** Opens a project and labels more in bulk. Gives the answer and the closest class, by key. */
  label(project: Files, asked: Files) {
    return this.visit(async (page) => {
      await openFiles(page, project);
      await idle(page);
      return new Map((await bulkAnswers(page, asked)).map((row) => [row.key, row]));
    });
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
        return JSON.stringify(
          examples.map(({ content }, i) => [content.toLowerCase(), [...embeddings[i].row]]),
        );
      });
    });
    const byKey = new Map<string, number[]>(JSON.parse(rows));
    return ({ key }: Item) => Float32Array.from(byKey.get(key.toLowerCase()) as number[]);
  }

  async leave() {
    await this.#browser?.close();
    this.#host.stop();
  }
}

export const tableOf = (items: Item[]): Files => ({
  "requests.csv": Papa.unparse([["text", "label"], ...items.map(({ key, label }) => [key, label])]),
});
