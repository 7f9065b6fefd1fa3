// Picture files as the core takes them: upright, in sRGB, and four bytes a pixel.
import { refuse } from "./checks.js";
import { bytesOf, unreadable } from "./item-files.js";
import { nodeFiles } from "./node.js";
import { once } from "./once.js";
import { importUnbundled } from "./optional.js";
import type { Bytes, Picture, PictureSource } from "./types.js";

interface Sharp {
  rotate(): Sharp;
  toColourspace(space: string): Sharp;
  ensureAlpha(): Sharp;
  raw(): Sharp;
  toBuffer(options: object): Promise<{ data: Uint8Array; info: { width: number; height: number } }>;
}

const loadSharp = once(() =>
  importUnbundled<{ default(file: Uint8Array): Sharp }>(["sharp"]).catch((cause: unknown) => {
    throw new Error("picture files need a decoder in Node: npm install sharp", { cause });
  }),
);

async function decodeInNode(file: Bytes): Promise<Picture> {
  const sharp = (await loadSharp()).default;
  const decode = async () =>
    sharp(file)
      .rotate()
      .toColourspace("srgb")
      .ensureAlpha()
      .raw()
      .toBuffer({ resolveWithObject: true });
  const { data, info } = await decode().catch(unreadable);
  return { data, width: info.width, height: info.height };
}

/** Browsers obey a PNG's hints of gamma and primaries, and the other interfaces' decoders do not. */
function withoutColourHints(file: Bytes): Blob {
  const view = new DataView(file.buffer, file.byteOffset, file.byteLength);
  if (file.length < 8 || view.getUint32(0) !== 0x89504e47) return new Blob([file]);
  const parts = [file.subarray(0, 8)];
  for (let at = 8, end = 0; at + 8 <= file.length; at = end) {
    end = at + 12 + view.getUint32(at);
    const type = String.fromCharCode(...file.subarray(at + 4, at + 8));
    if (type !== "gAMA" && type !== "cHRM") parts.push(file.subarray(at, end));
  }
  return new Blob(parts);
}

async function draw(source: ImageBitmapSource): Promise<Picture> {
  const bitmap = await createImageBitmap(source).catch(() =>
    unreadable(new Error("it is damaged, or of a kind that this browser cannot open")),
  );
  const { width, height } = bitmap;
  const pen = new OffscreenCanvas(width, height).getContext("2d", { willReadFrequently: true });
  if (!pen) throw new Error("out of memory");
  pen.drawImage(bitmap, 0, 0);
  bitmap.close();
  return pen.getImageData(0, 0, width, height);
}

export async function decodePicture(source: PictureSource): Promise<Picture> {
  const file = await bytesOf(source);
  if (file) return nodeFiles() ? decodeInNode(file) : draw(withoutColourHints(file));
  if (typeof source === "object" && "data" in source) return source as Picture;
  const drawable = typeof source === "object" && "createImageBitmap" in globalThis;
  return drawable
    ? draw(source as ImageBitmapSource)
    : refuse("a picture", "a file or pixels", source);
}
