// Makes models/digits.atlas.
import { writeFileSync } from "node:fs";
import { readPens } from "./digits.ts";
import { fileWith, withoutPens } from "./recipe.ts";

const file = await fileWith(await readPens(process.argv[2] ?? ""), await withoutPens());
writeFileSync(new URL("../../models/digits.atlas", import.meta.url), file);
console.log(`${file.length} bytes`);
