import { locate, openFile } from "./files.js";
import { digitsBytes, photographsBytes } from "./pretrained-size.js";
import type { PretrainedOptions } from "./types.js";

/** `size` is known from the build: behind gzip, Content-Length counts other bytes. */
async function read(
  url: URL,
  size: number,
  { onProgress }: PretrainedOptions = {},
): Promise<Uint8Array> {
  onProgress?.(0, size);
  const file = await openFile(url);
  if (ArrayBuffer.isView(file)) {
    onProgress?.(file.length, size);
    return file;
  }
  let loaded = 0;
  const counter = new TransformStream<Uint8Array, Uint8Array>({
    transform(chunk, controller) {
      loaded += chunk.length;
      onProgress?.(loaded, size);
      controller.enqueue(chunk);
    },
  });
  return new Uint8Array(await new Response(file.body?.pipeThrough(counter)).arrayBuffer());
}

/** The bytes of the neuron that reads digits by their edges. */
export async function readDigits(options: PretrainedOptions): Promise<Uint8Array> {
  const url = locate("digits.atlas", () => new URL("./digits.atlas", import.meta.url));
  return read(url, digitsBytes, options);
}

/** The bytes of the blank neuron for photographs. */
export async function readPatchLayer(): Promise<Uint8Array> {
  const url = locate("photographs.atlas", () => new URL("./photographs.atlas", import.meta.url));
  return read(url, photographsBytes);
}
