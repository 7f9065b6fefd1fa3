// Digits set in free fonts. docs/pretrained.md lists their packages and licences.
import { execFileSync } from "node:child_process";
import { digitFromImage, variations } from "atlas-neuron";
import sharp from "sharp";
import type { Digit } from "./digits.ts";

const families = [
  "Cantarell",
  "Comic Neue",
  "DejaVu Sans",
  "DejaVu Sans Mono",
  "DejaVu Serif",
  "Inconsolata",
  "Lato",
  "Linux Biolinum O",
  "Linux Libertine O",
  "Noto Sans",
  "Noto Serif",
  "Noto Serif Display",
  "Open Sans",
  "Quicksand",
  "Roboto",
  "Roboto Condensed",
];
const styles = ["", "Bold", "Italic", "Bold Italic"];

async function typeset(label: number, font: string): Promise<Float32Array> {
  const { data, info } = await sharp({ text: { text: String(label), font, dpi: 600, rgba: true } })
    .extend({ top: 24, bottom: 24, left: 32, right: 32, background: "transparent" })
    .raw()
    .toBuffer({ resolveWithObject: true });
  return digitFromImage({ data, width: info.width, height: info.height });
}

/** sharp would silently take another in place of one that is missing. */
export function requireFonts(wanted: string[]): string[] {
  const installed = execFileSync("fc-list", [":", "family"]).toString().split(/[,\n]/);
  const missing = wanted.filter((family) => !installed.includes(family));
  if (missing.length > 0) throw new Error(`these fonts are not installed: ${missing.join(", ")}`);
  return wanted;
}

/** Each digit of each font as it is, and in `bent` more ways. */
export async function typedDigits(bent: number): Promise<Digit[]> {
  const digits: Digit[] = [];
  for (const font of requireFonts(families).flatMap((family) =>
    styles.map((style) => `${family}, ${style} 12`),
  )) {
    for (let label = 0; label < 10; label++) {
      const image = await typeset(label, font);
      digits.push({ label, image });
      for (const copy of await variations(image, bent, digits.length)) {
        digits.push({ label, image: copy });
      }
    }
  }
  return digits;
}
