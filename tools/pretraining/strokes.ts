// Files of labelled strokes.
import { execFileSync } from "node:child_process";
import type { Stroke } from "atlas-neuron";

export interface Written {
  label: string;
  writer: number;
  strokes: Stroke[];
}

const tabletHeight = 500;

/** Each digit is a `.COMMENT LABEL WRITER NUMBER` and then its strokes, with y pointing up. */
function fromUnipen(text: string): Written[] {
  return text
    .split(/^\.SEGMENT /m)
    .slice(1)
    .map((segment) => {
      const [, label, writer] = /^\.COMMENT\s+(\d)\s+(\d+)/m.exec(segment) ?? [];
      if (label === undefined)
        throw new Error("a segment has no .COMMENT with its label and writer");
      const strokes = Array.from(segment.matchAll(/\.PEN_DOWN(.*?)\.PEN_UP/gs), ([, points = ""]) =>
        Array.from(points.matchAll(/(-?\d+)\s+(-?\d+)/g), ([, x, y]): [number, number] => [
          Number(x),
          tabletHeight - Number(y),
        ]),
      );
      return { label, writer: Number(writer), strokes };
    });
}

/** UNIPEN, or JSON lines of `label`, `writer` and `strokes`. Plain, `.gz` or `.Z`. */
export function readStrokes(path: string): Written[] {
  const text = execFileSync("gzip", ["-dcf", "--", path], { maxBuffer: 2 ** 28 }).toString();
  if (/^\.SEGMENT /m.test(text)) return fromUnipen(text);
  if (!text.startsWith("{")) {
    throw new Error(`${path} holds no strokes: expected pendigits-orig.tra.Z, or JSON lines`);
  }
  return text
    .trim()
    .split("\n")
    .map((line) => {
      const { label, writer, strokes } = JSON.parse(line);
      return { label: String(label), writer, strokes };
    });
}
