// What a suite in TypeScript is given while one of its parts runs. part.py is the same for Python.
import { existsSync } from "node:fs";
import { join } from "node:path";
import { reportFailure } from "./commands.ts";
import { type Results, readResults, writeResults } from "./results.ts";

export interface Order {
  part: string;
  /** The unfinished results. */
  file: string;
  /** A folder for what is slow to make and no result, such as embeddings. */
  cache: string;
  data?: string;
  fresh: boolean;
  /** The results will not be kept, so a suite with files of its own leaves those alone. */
  trial: boolean;
  options: Record<string, string | undefined>;
}

/** Read when asked for, so that a test can import a suite's modules. */
export function order(): Order {
  const text = process.env.ATLAS_BENCH;
  if (!text) throw new Error("a suite is run by scripts/bench");
  return JSON.parse(text);
}

/** A data set's folder or file, inside the folder that --data names. */
export function data(name: string): string {
  const folder = order().data;
  if (folder && existsSync(join(folder, name))) return join(folder, name);
  throw new Error(`this part needs --data, with a folder that holds ${name}`);
}

const saved = () => readResults(order().file) as Results;

function change(edit: (results: Results) => void): void {
  const results = saved();
  edit(results);
  writeResults(order().file, results);
}

const keptIn =
  (whose: "ours" | "peers") =>
  async <Value>(key: string, measure: () => Value | Promise<Value>): Promise<Value> => {
    const kept = saved()[whose];
    if (key in kept) return kept[key] as Value;
    console.error(`measuring ${key}`);
    const value = await measure();
    change((results) => Object.assign(results[whose], { [key]: value }));
    return value;
  };

/** Measures once in a run, however often that is stopped. A peer's time belongs here too. */
export const ours = keptIn("ours");

/** Measures a peer's accuracy once, until --fresh. */
export const peer = keptIn("peers");

/** Gives the docs the table SUITE/NAME. The rows of those named "headline" make the README's. */
export const publish = (name: string, rows: string[][], note?: string) =>
  change((results) => Object.assign(results.tables, { [name]: { rows, note } }));

export const percent = (share: number) => (100 * share).toFixed(1);

export async function runPart(parts: Record<string, () => unknown>): Promise<void> {
  try {
    const measure = parts[order().part];
    if (!measure) throw new Error(`main.ts has no part '${order().part}'`);
    await measure();
  } catch (error) {
    reportFailure(error as Error);
  }
}
