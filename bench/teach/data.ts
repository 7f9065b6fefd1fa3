import { existsSync, readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { gunzipSync } from "node:zlib";
import Papa from "papaparse";
import sharp from "sharp";
import { chance } from "../../tools/pretraining/draw.ts";

/** A picture's path in its zip, or a sentence. */
export interface Item {
  key: string;
  label: string;
}

export type Pictures = Record<string, Buffer>;

export const itemsOf = (pictures: Pictures): Item[] =>
  Object.keys(pictures).map((key) => ({ key, label: key.split("/")[0] as string }));

export function signs(data: string): Pictures {
  const folder = join(data, "signs");
  const paths = readdirSync(folder, { recursive: true, encoding: "utf8" }).filter((path) =>
    /\.jpg$/i.test(path),
  );
  return Object.fromEntries(paths.sort().map((path) => [path, readFileSync(join(folder, path))]));
}

/** The first 100 training pictures of every fifth class. A record is two labels and three planes. */
export async function objects(cifar: string): Promise<Pictures> {
  const records = readFileSync(join(cifar, "train.bin"));
  const pictures: Pictures = {};
  const counts = new Map<number, number>();
  for (let at = 0; at < records.length; at += 3074) {
    const label = records[at + 1] as number;
    const count = counts.get(label) ?? 0;
    if (label % 5 !== 0 || count === 100) continue;
    counts.set(label, count + 1);
    const pixels = Uint8Array.from(
      { length: 3072 },
      (_, i) => records[at + 2 + 1024 * (i % 3) + Math.floor(i / 3)] as number,
    );
    pictures[`${label}/${count}.png`] = await sharp(pixels, {
      raw: { width: 32, height: 32, channels: 3 },
    })
      .png()
      .toBuffer();
  }
  return pictures;
}

export function requests(data: string, split: string, set = "clinc150"): Item[] {
  const path = join(data, "text", `${set}-${split}.csv`);
  const csv = existsSync(path) ? readFileSync(path) : gunzipSync(readFileSync(`${path}.gz`));
  const rows = Papa.parse<[string, string]>(String(csv), { skipEmptyLines: true }).data.slice(1);
  return rows.map(([text, label]) => ({ key: text.replace(/\s+/g, " ").trim(), label }));
}

export function shuffled<T>(items: T[], seed: number): T[] {
  const pick = chance(seed);
  return items
    .map((item) => ({ item, place: pick(0, 1) }))
    .sort((a, b) => a.place - b.place)
    .map(({ item }) => item);
}

export const firstOfEach = (items: Item[], count: number) =>
  [...Map.groupBy(items, ({ label }) => label).values()].flatMap((own) => own.slice(0, count));
