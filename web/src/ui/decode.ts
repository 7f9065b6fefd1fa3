import { checkSize } from "../reading/file-size";

/** The pixels of any picture that the browser can decode, shrunk to at most this side. */
export async function decode(picture: Blob | ImageBitmap, longestSide: number): Promise<ImageData> {
  if (picture instanceof Blob) checkSize(picture);
  const bitmap = await createImageBitmap(picture).catch(() => {
    throw new Error("it is damaged, or of a kind that this browser cannot open");
  });
  const scale = Math.min(longestSide / Math.max(bitmap.width, bitmap.height), 1);
  const [width, height] = [Math.ceil(bitmap.width * scale), Math.ceil(bitmap.height * scale)];
  const pen = new OffscreenCanvas(width, height).getContext("2d");
  if (!pen) throw new Error("out of memory");
  pen.imageSmoothingQuality = "high";
  pen.drawImage(bitmap, 0, 0, width, height);
  bitmap.close();
  return pen.getImageData(0, 0, width, height);
}
