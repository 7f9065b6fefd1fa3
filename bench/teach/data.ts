import { globSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { chance } from "../../tools/pretraining/draw.ts";
import { execute, inPython } from "../harness/commands.ts";
import { data, order } from "../harness/part.ts";

export const SIZE = 384;

export interface Request {
  id: number;
  text: string;
  label: string;
  row: Float32Array;
}

/** Banking77's 10,003 training rows, or its test rows. `file` has the rows in one piece. */
export function banking(split: "pile" | "test") {
  const file = join(order().cache, `teach-${split}.f32`);
  const splits = split === "pile" ? ["train", "validation"] : ["test"];
  const { texts, labels }: { texts: string[]; labels: string[] } = JSON.parse(
    execute(...inPython([join(import.meta.dirname, "banking.py"), file, ...splits])),
  );
  const rows = new Float32Array(new Uint8Array(readFileSync(file)).buffer);
  const requests = texts.map(
    (text, id): Request => ({
      id,
      text: text.replace(/\s+/g, " ").trim().normalize(),
      label: labels[id] as string,
      row: rows.subarray(id * SIZE, (id + 1) * SIZE),
    }),
  );
  return { requests, file };
}

export type Labelled = [path: string, contents: Buffer][];

/** The files of a data set that match, by their paths in it. */
export function filesIn(set: string, pattern: string): Labelled {
  const cwd = data(set);
  return globSync(pattern, { cwd })
    .sort()
    .map((path) => [path, readFileSync(join(cwd, path))]);
}

export function shuffled<Each>(items: Each[], seed: number): Each[] {
  const pick = chance(seed);
  return items
    .map((item) => ({ item, place: pick(0, 1) }))
    .sort((a, b) => a.place - b.place)
    .map(({ item }) => item);
}

export const threeOfEach = <Each>(items: Each[], classOf: (item: Each) => unknown) =>
  [...Map.groupBy(items, classOf).values()].flatMap((own) => own.slice(0, 3));

export const threeInEachFolder = (files: Labelled) =>
  Object.fromEntries(threeOfEach(files, ([path]) => path.split("/")[0]));

export const groceries = () => threeInEachFolder(filesIn("groceries/train", "*/*.jpg"));
export const spokenDigits = () => threeInEachFolder(filesIn("spoken", "*/george_*.wav"));
