// Fails unless the folder given holds the four original MNIST files, uncompressed.
import { createHash } from "node:crypto";
import { readFileSync } from "node:fs";
import { join } from "node:path";

const sums = {
  "train-images-idx3-ubyte": "6bbc9ace898e44ae57da46a324031adb",
  "train-labels-idx1-ubyte": "a25bea736e30d166cdddb491f175f624",
  "t10k-images-idx3-ubyte": "2646ac647ad5339dbf082846283269ea",
  "t10k-labels-idx1-ubyte": "27ae3e4e09519cfbb04c329615203637",
};

for (const [name, expected] of Object.entries(sums)) {
  const file = join(process.argv[2], name);
  const found = createHash("md5").update(readFileSync(file)).digest("hex");
  if (found !== expected) {
    console.error(`error: ${file} has MD5 ${found}, not ${expected}`);
    process.exitCode = 1;
  }
}
