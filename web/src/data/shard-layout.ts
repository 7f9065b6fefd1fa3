// A data set as the site serves it. A shard is gzip of its labels, a byte each, then its pixels.

export type DataName = "mnist" | "fashion";

export const SIDE = 28;
export const PIXELS = SIDE * SIDE;

export const SHARDS = { count: 29, images: 2048, testImages: 1000 };

export const shardFolder = (name: DataName) => `data/${name}/`;

// Not ".gz", which some servers would inflate on the way and others would not.
export const trainShard = (index: number) => `train-${index}.shard`;
export const TEST_SHARD = "test.shard";
