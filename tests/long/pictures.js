// Usage: node tests/long/pictures.js FOLDER
// Checks that the command decodes every PNG, JPEG and WebP file under FOLDER as sharp does.
import { decodingGaps } from "../support/decoding.js";

const gaps = await decodingGaps(process.argv[2]);
const wrong = gaps.filter(({ gap }) => gap > 0.01);
for (const { name, gap } of wrong) console.log(`${name} is off by ${gap.toFixed(3)}`);
console.log(`${gaps.length - wrong.length} of ${gaps.length} pictures agree within 1% of white`);
process.exitCode = wrong.length > 0 ? 1 : 0;
