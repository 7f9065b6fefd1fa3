// Digits drawn in each style of picture. The neuron is made as the digit reader is, but without the
// pictures' pen writers.
import { parse } from "node:path";
import { digitFromImage, Neuron } from "atlas-neuron";
import sharp, { type Sharp } from "sharp";
import { readMnist, readPens } from "../../tools/pretraining/digits.ts";
import { type Chance, chance, styles as plainStyles } from "../../tools/pretraining/draw.ts";
import { fileWith, withoutPens } from "../../tools/pretraining/recipe.ts";
import { requireFonts } from "../../tools/pretraining/typed.ts";
import { order, ours, percent, publish } from "../harness/part.ts";
import { pensFile, shareOf } from "./data.ts";
import { emptyScenes, families, type Scene, scenes, typed, untunedScenes } from "./scenes.ts";

const [DIGITS_A_STYLE, CELLS_A_STYLE, TARGET] = [200, 100, 0.96];

/** The i-th picture of a style, and its label. */
type Sample = (i: number, pick: Chance) => [Sharp | Promise<Sharp>, string];

/** Through a file of the style's format. A blank picture gets "". */
async function answerTo(neuron: Neuron, picture: Sharp, style: string): Promise<string> {
  const file = style.endsWith(".jpg") ? picture.jpeg() : picture.png({ compressionLevel: 0 });
  const { data, info } = await sharp(await file.toBuffer(), { autoOrient: true })
    .ensureAlpha()
    .raw()
    .toBuffer({ resolveWithObject: true });
  try {
    return neuron.classify(await digitFromImage({ data, ...info }))[0] ?? "";
  } catch (error) {
    if (/the picture is blank/.test(String(error))) return "";
    throw error;
  }
}

function titleOf(style: string): string {
  const words = parse(style)
    .name.replace(/^empty-/, "")
    .replaceAll("-", " ");
  return (
    words.replace(/^./, (first) => first.toUpperCase()) + (style in untunedScenes ? " \\*" : "")
  );
}

export async function styles(): Promise<void> {
  const { tuning } = order().options;
  const [first, last] = tuning ? [19, 24] : [25, 30];
  const scans = readMnist(tuning ? "train" : "t10k");
  const fonts = requireFonts(tuning ? families.tuning : families.test);
  const pens = await readPens(pensFile());
  const taught = pens.filter(({ writer }) => writer < first);
  const neuron = await Neuron.load(await fileWith(taught, await withoutPens()));
  const written = pens.filter(({ writer }) => writer >= first && writer <= last);
  /** Spread over all the items. */
  const nth = <T>(items: T[], i: number) =>
    items[Math.floor((i * items.length) / DIGITS_A_STYLE)] as T;

  const inScene =
    (scene: Scene): Sample =>
    (i, pick) =>
      i % 2 === 0
        ? [scene(nth(scans, i).image, pick), String(nth(scans, i).label)]
        : [scene(nth(written, i).strokes, pick), String(nth(written, i).label)];
  const [filled, empty] = [new Map<string, Sample>(), new Map<string, Sample>()];
  for (const [name, style] of Object.entries(plainStyles))
    filled.set(name, (i, pick) => [
      style(nth(written, i).strokes, pick),
      `${nth(written, i).label}`,
    ]);
  for (const [name, scene] of Object.entries({ ...scenes, ...(tuning ? {} : untunedScenes) }))
    filled.set(name, inScene(scene));
  filled.set("typed.png", (i, pick) => [typed(i % 10, nth(fonts, i), pick), String(i % 10)]);
  for (const [name, scene] of Object.entries(emptyScenes))
    empty.set(name, (i, pick) => [inScene(scene)(i, pick)[0], ""]);

  async function table(name: string, header: string[], samples: typeof filled, count: number) {
    const [rows, short]: [string[][], string[]] = [[header], []];
    for (const [style, sample] of samples) {
      if (!style.match(tuning ?? "")) continue;
      const share = await ours(style, async () => {
        const right = [];
        for (let i = 0; i < count; i++) {
          const [picture, label] = sample(i, chance(1000 * first + i));
          right.push((await answerTo(neuron, await picture, style)) === label);
        }
        return shareOf(right);
      });
      rows.push([titleOf(style), percent(share)]);
      if (share < TARGET) short.push(titleOf(style).toLowerCase());
    }
    const missed = short.join(", ") || "none";
    publish(name, rows, `${count} pictures each; under the aim of ${100 * TARGET}%: ${missed}`);
  }
  await table("styles", ["Style", "Read right, %"], filled, DIGITS_A_STYLE);
  await table("empty", ["Empty cell", "Called blank, %"], empty, CELLS_A_STYLE);
}
