// MNIST as the site serves it. A shard is gzip of its labels, a byte each, and then its pixels.

export const PIXELS = 28 * 28;

export const SHARDS = { count: 29, images: 2048, testImages: 1000 };

// Not ".gz", which some servers would inflate on the way and others would not.
export const trainShard = (index: number) => `train-${index}.shard`;
export const TEST_SHARD = "test.shard";
