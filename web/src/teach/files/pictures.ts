import type { Stroke } from "atlas-neuron";
import { decode } from "../../ui/decode";
import { pathOf } from "../../ui/strokes";

/** Of the copy that a project keeps of a large picture. The model needs less than half of it. */
export const LONGEST_SIDE = 640;
const FRAME_SIDE = 320;
/** A larger file holds more than one small picture needs. */
const MOST_BYTES_AS_IT_IS = 500e3;
/** A working camera has more noise than this, even with its lens covered. */
const BLACK = 3;

function typeOf([first, second]: Uint8Array) {
  if (first === 0xff && second === 0xd8) return "image/jpeg";
  return first === 0x89 && second === 0x50 ? "image/png" : undefined;
}

function encoded(pixels: ImageData) {
  const canvas = new OffscreenCanvas(pixels.width, pixels.height);
  canvas.getContext("2d")?.putImageData(pixels, 0, 0);
  const opaque = pixels.data.every((value, at) => at % 4 < 3 || value === 255);
  return canvas.convertToBlob({ type: opaque ? "image/jpeg" : "image/png", quality: 0.92 });
}

/** A small JPEG or PNG as it is, and any other picture as a small one. */
export async function copyToKeep(file: Blob): Promise<Blob> {
  const bytes = new Uint8Array(await file.slice(0, MOST_BYTES_AS_IT_IS).arrayBuffer());
  const type = bytes.length === file.size && typeOf(bytes);
  if (type) {
    const { width, height } = await decode(file, 2 * LONGEST_SIDE);
    if (Math.max(width, height) < 2 * LONGEST_SIDE) return new Blob([bytes], { type });
  }
  return encoded(await decode(file, LONGEST_SIDE));
}

/** The middle square of a camera's frame. Nothing if it is black, as from a camera that has gone. */
export async function snapshot(frame: ImageBitmap): Promise<Blob | undefined> {
  const side = Math.min(frame.width, frame.height);
  const size = Math.min(side, FRAME_SIDE);
  const canvas = new OffscreenCanvas(size, size);
  const pen = canvas.getContext("2d", { willReadFrequently: true });
  if (!pen) throw new Error("out of memory");
  const [x, y] = [(frame.width - side) / 2, (frame.height - side) / 2];
  pen.imageSmoothingQuality = "medium";
  pen.drawImage(frame, x, y, side, side, 0, 0, size, size);
  frame.close();
  const { data } = pen.getImageData(0, 0, size, size);
  if (data.every((value, at) => at % 4 === 3 || value <= BLACK)) return undefined;
  return canvas.convertToBlob({ type: "image/jpeg", quality: 0.92 });
}

const DRAWING_SIDE = 256;

/** Strokes in a box of 100 by 100, in black on white. */
export function pictureOf(strokes: Stroke[]) {
  const canvas = new OffscreenCanvas(DRAWING_SIDE, DRAWING_SIDE);
  const pen = canvas.getContext("2d");
  if (!pen) throw new Error("out of memory");
  pen.scale(DRAWING_SIDE / 100, DRAWING_SIDE / 100);
  Object.assign(pen, { fillStyle: "white", lineWidth: 5, lineCap: "round", lineJoin: "round" });
  pen.fillRect(0, 0, 100, 100);
  pen.stroke(new Path2D(pathOf(strokes)));
  return canvas.convertToBlob();
}
