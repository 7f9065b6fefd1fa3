import type { Example } from "./project";

/** FNV-1a and a second, unlike hash. Browsers have none of their own over plain HTTP. */
async function hashOf(picture: Blob) {
  const bytes = new Uint8Array(await picture.arrayBuffer());
  let [one, other] = [0x811c9dc5, 0];
  for (let at = 0; at < bytes.length; at++) {
    one = Math.imul(one ^ (bytes[at] as number), 0x01000193);
    other = (Math.imul(other, 65599) + (bytes[at] as number)) | 0;
  }
  return `${bytes.length} ${one} ${other}`;
}

const hashes = new WeakMap<Blob, string>();

async function keyOf({ id, content }: Example) {
  if (typeof content === "string") return content.toLowerCase();
  if (!(content instanceof Blob)) return JSON.stringify(content);
  const hash = hashes.get(content) ?? (await hashOf(content).catch(() => `unread ${id}`));
  hashes.set(content, hash);
  return hash;
}

const outlineOf = ({ content }: Example) =>
  content instanceof Blob ? content.size : content.length;

/** Finds examples that are the same: a file, a drawing, or a sentence whatever its capitals. */
export class Copies {
  /** By their size. Each is read only once another of that size comes. */
  readonly #unread = new Map<number, Example[]>();
  readonly #read = new Map<string, Example[]>();

  constructor(examples: Example[]) {
    for (const example of examples) this.add(example);
  }

  add(example: Example) {
    const outline = outlineOf(example);
    this.#unread.get(outline)?.push(example) ?? this.#unread.set(outline, [example]);
  }

  async of(example: Example): Promise<Example[]> {
    const alike = this.#unread.get(outlineOf(example));
    if (!alike) return [];
    for (const other of alike.splice(0)) {
      const key = await keyOf(other);
      this.#read.set(key, [...(this.#read.get(key) ?? []), other]);
    }
    return this.#read.get(await keyOf(example)) ?? [];
  }
}
