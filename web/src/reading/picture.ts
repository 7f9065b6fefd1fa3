import { digitFromImage } from "atlas-neuron";
import { checkSize } from "./file-size";

/** The largest canvas that iOS allows. Most phone photos fit as they are. */
const LONGEST_SIDE = 4096;

/** Decodes any picture that the browser can, and prepares it as a digit. */
export async function digitFromPicture(file: Blob): Promise<Float32Array> {
  checkSize(file);
  const bitmap = await createImageBitmap(file).catch(() => {
    throw new Error("it is damaged, or of a kind that this browser cannot open");
  });
  const scale = Math.min(LONGEST_SIDE / Math.max(bitmap.width, bitmap.height), 1);
  const [width, height] = [Math.ceil(bitmap.width * scale), Math.ceil(bitmap.height * scale)];
  const pen = new OffscreenCanvas(width, height).getContext("2d");
  if (!pen) throw new Error("out of memory");
  pen.imageSmoothingQuality = "high";
  pen.drawImage(bitmap, 0, 0, width, height);
  bitmap.close();
  return digitFromImage(pen.getImageData(0, 0, width, height));
}
