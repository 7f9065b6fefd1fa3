import { PIXELS, SHARDS, TEST_SHARD, trainShard } from "./shard-layout";

export interface Examples {
  images: Float32Array;
  labels: number[];
}

export const TRAINING_IMAGES = SHARDS.count * SHARDS.images;

async function download(url: URL, count: number): Promise<Examples> {
  const response = await fetch(url);
  if (!response.ok || !response.body) {
    throw new Error(`${url.pathname} could not be downloaded (HTTP ${response.status})`);
  }
  const inflated = new Response(response.body.pipeThrough(new DecompressionStream("gzip")));
  const bytes = new Uint8Array(await inflated.arrayBuffer().catch(() => new ArrayBuffer(0)));
  if (bytes.length !== count * (1 + PIXELS)) throw new Error(`${url.pathname} arrived damaged`);
  return {
    labels: [...bytes.subarray(0, count)],
    images: new Float32Array(bytes.subarray(count)).map((byte) => byte / 255),
  };
}

/** Fetches shards as they are needed. It holds two; the browser's cache keeps the others. */
export class Mnist {
  readonly #folder: string;
  #held = new Map<number, Promise<Examples>>();

  constructor(folder: string) {
    this.#folder = folder;
  }

  test(): Promise<Examples> {
    return download(new URL(TEST_SHARD, this.#folder), SHARDS.testImages);
  }

  /** `count` must divide the size of a shard, and `first` must be a multiple of it. */
  async batch(first: number, count: number): Promise<Examples> {
    const index = Math.floor(first / SHARDS.images);
    const next = (index + 1) % SHARDS.count;
    const shard = this.#shard(index);
    this.#held = new Map([
      [index, shard],
      [next, this.#shard(next)],
    ]);

    const { images, labels } = await shard;
    const row = first % SHARDS.images;
    return {
      images: images.subarray(row * PIXELS, (row + count) * PIXELS),
      labels: labels.slice(row, row + count),
    };
  }

  #shard(index: number): Promise<Examples> {
    const held = this.#held.get(index);
    if (held) return held;
    const shard = download(new URL(trainShard(index), this.#folder), SHARDS.images);
    // Forgetting a failure lets the next batch try again.
    shard.catch(() => this.#held.delete(index));
    return shard;
  }
}
