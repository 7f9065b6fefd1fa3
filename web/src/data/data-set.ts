import { download } from "./download";
import { type DataName, PIXELS, SHARDS, shardFolder, TEST_SHARD, trainShard } from "./shard-layout";

export interface Examples {
  images: Float32Array;
  labels: number[];
}

interface Row {
  label: number;
  pixels: Uint8Array;
}

type Filter = (label: number) => boolean;

async function readShard(response: Response, count: number): Promise<Row[]> {
  const inflated = new Response(response.body?.pipeThrough(new DecompressionStream("gzip")));
  const bytes = new Uint8Array(await inflated.arrayBuffer());
  if (bytes.length !== count * (1 + PIXELS)) throw new Error("wrong length");
  return Array.from(bytes.subarray(0, count), (label, row) => ({
    label,
    pixels: bytes.subarray(count + row * PIXELS, count + (row + 1) * PIXELS),
  }));
}

function unpack(rows: Row[]): Examples {
  const images = new Float32Array(rows.length * PIXELS);
  for (const [row, { pixels }] of rows.entries()) images.set(pixels, row * PIXELS);
  return { images: images.map((byte) => byte / 255), labels: rows.map(({ label }) => label) };
}

/** Fetches shards as they are needed, and keeps them as bytes. */
export class DataSet {
  readonly #folder: URL;
  readonly #shards = new Map<string, Promise<Row[]>>();

  /** `site` is the page's address, which a worker does not know. */
  constructor(name: DataName, site: string) {
    this.#folder = new URL(shardFolder(name), site);
  }

  async test(wanted: Filter = () => true): Promise<Examples> {
    const rows = await this.#shard(TEST_SHARD, SHARDS.testImages);
    return unpack(rows.filter(({ label }) => wanted(label)));
  }

  /** `count` training images, after the `first` of those whose label is wanted. */
  async batch(first: number, count: number, wanted: Filter): Promise<Examples> {
    const rows: Row[] = [];
    let index = 0;
    for (; rows.length < first + count && index < SHARDS.count; index++) {
      const shard = await this.#shard(trainShard(index), SHARDS.images);
      rows.push(...shard.filter(({ label }) => wanted(label)));
    }
    if (index < SHARDS.count) void this.#shard(trainShard(index), SHARDS.images);
    return unpack(rows.slice(first, first + count));
  }

  #shard(name: string, count: number): Promise<Row[]> {
    const held = this.#shards.get(name);
    if (held) return held;
    const shard = download(new URL(name, this.#folder), (response) => readShard(response, count));
    this.#shards.set(name, shard);
    // A failed download is not cached, so that the next call tries again.
    shard.catch(() => this.#shards.delete(name));
    return shard;
  }
}
