// Makes models/digits.atlas, or measures its recipe on pen writers left out.
import { Neuron } from "atlas-neuron";
import { batch, type PenDigit, readPens, stack } from "./digits.ts";
import { doodleKinds, doodles, tuningSketches, unseenSketches } from "./doodles.ts";
import { fileWith, withoutPens } from "./recipe.ts";
import { shareOf, ship } from "./report.ts";

const folds = 5;
const kinds = { ...doodleKinds, ...tuningSketches, ...unseenSketches };

async function check(base: Neuron, pens: PenDigit[]): Promise<void> {
  const right: boolean[] = [];
  const familiar: boolean[] = [];
  const flagged = new Map(Object.keys(kinds).map((kind): [string, boolean[]] => [kind, []]));
  for (let fold = 0; fold < folds; fold++) {
    const seen = pens.filter(({ writer }) => writer % folds !== fold);
    const [images, labels] = batch(pens.filter(({ writer }) => writer % folds === fold));
    const neuron = await Neuron.load(await fileWith(seen, base));
    for (const [i, answer] of neuron.predict(images).entries()) {
      right.push(answer.label === String(labels[i]));
      familiar.push(answer.familiar);
    }
    for (const [kind, draw] of Object.entries(kinds)) {
      const answers = neuron.predict(stack(await doodles(draw, 200, 100 + fold)));
      flagged.get(kind)?.push(...answers.map((answer) => !answer.familiar));
    }
  }
  console.log(`Writers left out: ${shareOf(right)}, ${shareOf(familiar)} familiar`);
  for (const [kind, flags] of flagged) console.log(`Doodles flagged, ${kind}: ${shareOf(flags)}`);
  for (const [name, group] of Object.entries({ tuningSketches, unseenSketches })) {
    console.log(
      `All ${name}: ${shareOf(Object.keys(group).flatMap((it) => flagged.get(it) ?? []))}`,
    );
  }
}

const [path = "", ...options] = process.argv.slice(2);
const pens = await readPens(path);
const base = await withoutPens();
await (options.includes("--check")
  ? check(base, pens)
  : ship("digits.atlas", await fileWith(pens, base)));
