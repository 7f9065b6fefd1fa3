// What the digit reader prints about itself.
import { writeFileSync } from "node:fs";
import { gzipSync } from "node:zlib";
import { Neuron } from "atlas-neuron";
import { batch, readMnist } from "./digits.ts";

export const percent = (share: number) => `${(100 * share).toFixed(2)}%`;
export const shareOf = (flags: boolean[]) => percent(flags.filter(Boolean).length / flags.length);

/** Writes the file into models/, and prints its size and its figures on MNIST. */
export async function ship(name: string, file: Uint8Array): Promise<void> {
  writeFileSync(new URL(`../../models/${name}`, import.meta.url), file);
  const neuron = await Neuron.load(file);
  const [images, labels] = batch(readMnist("t10k"));
  const familiar = shareOf(neuron.predict(images).map((answer) => answer.familiar));
  console.log(`${file.length} bytes, ${gzipSync(file).length} gzipped`);
  console.log(
    `MNIST's test set: ${percent(neuron.accuracy(images, labels))}, ${familiar} familiar`,
  );
}
