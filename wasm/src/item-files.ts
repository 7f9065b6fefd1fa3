// The bytes of a picture's or a sound's file, wherever it is.
import { isBuffer } from "./checks.js";
import { nodeFiles } from "./node.js";
import type { Bytes } from "./types.js";

/** A file that is missing, damaged or of another kind. */
export class Unreadable extends Error {}

export function unreadable(cause: Error): never {
  throw new Unreadable(cause.message.split("\n")[0], { cause });
}

async function fileAt(place: string | URL): Promise<Bytes> {
  const disk = !/^(https?|data|blob):/.test(String(place)) && nodeFiles();
  if (disk) return disk.readFile(String(place).startsWith("file:") ? new URL(place) : place);
  const response = await fetch(place);
  if (!response.ok) throw new Error(`the server answered HTTP ${response.status}`);
  return new Uint8Array(await response.arrayBuffer());
}

/** Nothing if it is no file. */
export async function bytesOf(source: unknown): Promise<Bytes | undefined> {
  if (typeof source === "string" || source instanceof URL) return fileAt(source).catch(unreadable);
  if (source instanceof Blob) return new Uint8Array(await source.arrayBuffer().catch(unreadable));
  if (isBuffer(source)) return new Uint8Array(source);
  if (!ArrayBuffer.isView(source)) return undefined;
  return new Uint8Array(source.buffer as ArrayBuffer, source.byteOffset, source.byteLength);
}
