import { existsSync, mkdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { gunzipSync, gzipSync } from "node:zlib";
import type { Plugin } from "vite";
import {
  type DataName,
  PIXELS,
  SHARDS,
  shardFolder,
  TEST_SHARD,
  trainShard,
} from "../src/data/shard-layout.ts";

const IMAGES_HEADER = 16;
const LABELS_HEADER = 8;
const DEBIAN_FASHION = "/usr/share/datasets/fashion-mnist";

const readIdx = (path: string) =>
  existsSync(path) ? readFileSync(path) : gunzipSync(readFileSync(`${path}.gz`));

/** Opens one half of a data set, and returns a function that packs some of its rows as a shard. */
function packer(source: string, half: "train" | "t10k") {
  const images = readIdx(join(source, `${half}-images-idx3-ubyte`)).subarray(IMAGES_HEADER);
  const labels = readIdx(join(source, `${half}-labels-idx1-ubyte`)).subarray(LABELS_HEADER);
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

/** Does nothing if the folder already holds shards of this layout. */
function writeShards(source: string, folder: string) {
  const stamp = join(folder, "layout.json");
  const layout = JSON.stringify(SHARDS);
  if (existsSync(stamp) && readFileSync(stamp, "utf8") === layout) return;

  rmSync(folder, { recursive: true, force: true });
  mkdirSync(folder, { recursive: true });
  const train = packer(source, "train");
  for (let index = 0; index < SHARDS.count; index++) {
    writeFileSync(join(folder, trainShard(index)), train(SHARDS.images, index * SHARDS.images, 1));
  }
  // Rows from all over the test set, because MNIST's first half is harder than its second.
  const stride = Math.floor(10_000 / SHARDS.testImages);
  writeFileSync(join(folder, TEST_SHARD), packer(source, "t10k")(SHARDS.testImages, 0, stride));
  writeFileSync(stamp, layout);
}

/** Cuts the data sets into `public/data/`. Without Fashion-MNIST the page does not offer it. */
export function shards(): Plugin {
  const folderOf = (name: DataName) => join(import.meta.dirname, "../public", shardFolder(name));
  return {
    name: "shards",
    apply: (_, { isPreview }) => !isPreview,
    config() {
      const { ATLAS_MNIST: mnist, ATLAS_FASHION: fashion = DEBIAN_FASHION } = process.env;
      if (!mnist) throw new Error("ATLAS_MNIST is not set: run `source scripts/toolchain.sh`");
      writeShards(mnist, folderOf("mnist"));

      const hasFashion = existsSync(fashion);
      if (hasFashion) {
        writeShards(fashion, folderOf("fashion"));
      } else {
        console.warn("The race will offer digits only. Set ATLAS_FASHION to add Fashion-MNIST.");
        rmSync(folderOf("fashion"), { recursive: true, force: true });
      }
      return { define: { HAS_FASHION: hasFashion } };
    },
  };
}
