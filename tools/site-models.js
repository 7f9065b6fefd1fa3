// Usage: node tools/site-models.js FOLDER EMBEDDER...
// Makes the folder hold these embedders' files alone, with the list that the teaching page reads.
import { mkdirSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { builtInRecipe } from "../dist/embedder.js";
import { filesOf } from "../dist/model-files.js";

const [target, ...names] = process.argv.slice(2);

async function fetched(wanted) {
  const recipe = await builtInRecipe(wanted);
  if (recipe?.name !== wanted) throw new Error(`there is no embedder "${wanted}"`);
  return { recipe, contents: await filesOf(recipe, {}) };
}

try {
  const all = [];
  for (const name of new Set(names)) all.push(await fetched(name));
  rmSync(target, { recursive: true, force: true });
  for (const { recipe, contents } of all) {
    mkdirSync(join(target, recipe.folder), { recursive: true });
    for (const [name, bytes] of Object.entries(contents)) {
      writeFileSync(join(target, recipe.folder, name), bytes);
    }
  }
  const list = all.map(({ recipe: { name, input, files } }) => ({
    name,
    input,
    bytes: files.reduce((sum, file) => sum + file.bytes, 0),
  }));
  writeFileSync(join(target, "embedders.json"), JSON.stringify(list));
} catch (error) {
  console.error(error.message);
  process.exitCode = 1;
}
