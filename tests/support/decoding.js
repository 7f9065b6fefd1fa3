import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { Neuron, rowFromImage } from "atlas-neuron";
import sharp from "sharp";
import { folderOf, trained } from "./files.js";

/**
 * For each picture in a folder, the row that the command reads (32×32, in colour), and its largest
 * difference from the row of sharp's decoding.
 */
export async function decodingGaps(folder) {
  const names = readdirSync(folder, { recursive: true }).filter((name) =>
    /\.(png|jpg|webp)$/.test(name),
  );
  const files = names.map((name) => readFileSync(join(folder, name)));
  // The mean of a class with one picture is that picture.
  const classes = folderOf(Object.fromEntries(files.map((file, i) => [`${i}/picture`, file])));
  const model = trained(
    classes,
    ..."--input pixels --preset paper --page 0 --side 32 --channels 3".split(" "),
  );
  const neuron = await Neuron.load(readFileSync(model));
  const gaps = [];
  for (const [i, name] of names.entries()) {
    const picture = sharp(files[i], { autoOrient: true, ignoreIcc: true }).toColourspace("srgb");
    const { data, info } = await picture.ensureAlpha().raw().toBuffer({ resolveWithObject: true });
    const theirs = await rowFromImage({ data, width: info.width, height: info.height }, 3072);
    const row = neuron.chart(0, i).mean;
    gaps.push({
      name,
      row,
      gap: Math.max(...row.map((value, at) => Math.abs(value - theirs[at]))),
    });
  }
  return gaps;
}
