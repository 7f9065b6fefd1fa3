import { existsSync, mkdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { gzipSync } from "node:zlib";
import type { Plugin } from "vite";
import { PIXELS, SHARDS, TEST_SHARD, trainShard } from "../src/training/shard-layout.ts";

const IMAGES_HEADER = 16;
const LABELS_HEADER = 8;

/** Opens one half of MNIST, and returns a function that packs some of its rows as a shard. */
function packer(mnist: string, half: "train" | "t10k") {
  const images = readFileSync(join(mnist, `${half}-images-idx3-ubyte`)).subarray(IMAGES_HEADER);
  const labels = readFileSync(join(mnist, `${half}-labels-idx1-ubyte`)).subarray(LABELS_HEADER);
  return (count: number, first: number, stride: number) => {
    const rows = Array.from({ length: count }, (_, index) => first + index * stride);
    return gzipSync(
      Buffer.concat([
        Buffer.from(rows.map((row) => labels.readUInt8(row))),
        ...rows.map((row) => images.subarray(row * PIXELS, (row + 1) * PIXELS)),
      ]),
    );
  };
}

function writeShards(mnist: string, folder: string) {
  mkdirSync(folder, { recursive: true });
  const train = packer(mnist, "train");
  for (let index = 0; index < SHARDS.count; index++) {
    writeFileSync(join(folder, trainShard(index)), train(SHARDS.images, index * SHARDS.images, 1));
  }
  // Rows from all over the test set, because its first half is harder than its second.
  const stride = Math.floor(10_000 / SHARDS.testImages);
  writeFileSync(join(folder, TEST_SHARD), packer(mnist, "t10k")(SHARDS.testImages, 0, stride));
}

/** Cuts MNIST into `public/mnist/`, unless the shards there already have the right layout. */
export function mnistShards(): Plugin {
  return {
    name: "mnist-shards",
    configResolved({ publicDir }) {
      const folder = join(publicDir, "mnist");
      const stamp = join(folder, "layout.json");
      const layout = JSON.stringify(SHARDS);
      if (existsSync(stamp) && readFileSync(stamp, "utf8") === layout) return;

      const mnist = process.env.ATLAS_MNIST;
      if (!mnist) throw new Error("ATLAS_MNIST is not set: run `source scripts/toolchain.sh`");
      rmSync(folder, { recursive: true, force: true });
      writeShards(mnist, folder);
      writeFileSync(stamp, layout);
    },
  };
}
