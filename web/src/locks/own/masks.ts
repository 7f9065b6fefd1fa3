import type { Level } from "atlas-neuron/locks";
import { zipOf } from "../../teach/files/zip";
import { imageOf } from "../image";
import { newPen } from "./brush";
import type { Class } from "./hierarchy";
import type { Photo } from "./painting";

/** Phones refuse a larger canvas. */
const LONGEST_MASK = 4096;

export interface Parsed {
  photo: Photo;
  levels: Level[];
}

async function maskOf(level: Level, { width, height }: Photo) {
  const scale = Math.min(LONGEST_MASK / Math.max(width, height), 1);
  const pen = newPen(Math.ceil(width * scale), Math.ceil(height * scale));
  pen.imageSmoothingEnabled = false;
  pen.drawImage(await createImageBitmap(imageOf(level)), 0, 0, pen.canvas.width, pen.canvas.height);
  return pen.canvas.convertToBlob();
}

/** A folder for each picture with a PNG for each level, and what the colours mean. */
export async function zipOfMasks(all: Parsed[], classes: Class[][]): Promise<Blob> {
  const files = new Map([["classes.json", new Blob([JSON.stringify(classes, null, 2)])]]);
  for (const [place, { photo, levels }] of all.entries()) {
    // The number keeps two pictures of one name apart.
    const folder = `${place + 1}-${photo.name.replace(/\.\w+$/, "").replace(/[^\p{L}\p{N}-]+/gu, "_")}`;
    for (const [below, level] of levels.entries()) {
      files.set(`${folder}/level-${below + 1}.png`, await maskOf(level, photo));
    }
  }
  return zipOf(files);
}
