import { type Answer, Neuron } from "atlas-neuron";
import {
  batch,
  inputSize,
  type PenDigit,
  readMnist,
  readPens,
  scribbles,
  stack,
} from "./digits.ts";
import { percent, shareOf, ship } from "./report.ts";

const folds = 5;

async function learnMnist(): Promise<Neuron> {
  const neuron = await Neuron.create({ inputSize, preset: "plus", deskew: true });
  neuron.learn(...batch(readMnist("train")), { page: "new" });
  return neuron;
}

/** The file that ships: a page of MNIST and a page of pen strokes, at 8 bits a number. */
function withPens(mnist: Neuron, pens: PenDigit[]): Uint8Array {
  const neuron = mnist.clone();
  neuron.learn(...batch(pens), { page: "new" });
  return neuron.save({ bits: 8 });
}

async function check(mnist: Neuron, pens: PenDigit[]): Promise<void> {
  const random = stack(await scribbles(1000));
  const real: (Answer & { right: boolean })[] = [];
  const scribbled: Answer[] = [];
  for (let fold = 0; fold < folds; fold++) {
    const seen = pens.filter(({ writer }) => writer % folds !== fold);
    const [images, labels] = batch(pens.filter(({ writer }) => writer % folds === fold));
    const neuron = await Neuron.load(withPens(mnist, seen));
    for (const [i, answer] of neuron.predict(images).entries()) {
      real.push({ ...answer, right: answer.label === String(labels[i]) });
    }
    scribbled.push(...neuron.predict(random));
  }
  console.log(`Writers left out, MNIST's page alone: ${percent(mnist.accuracy(...batch(pens)))}`);
  console.log(`Writers left out, read right: ${shareOf(real.map(({ right }) => right))}`);
  console.log(`Writers left out, familiar: ${shareOf(real.map(({ familiar }) => familiar))}`);
  console.log(`Scribbles flagged: ${shareOf(scribbled.map(({ familiar }) => !familiar))}`);
}

const [path = "", option] = process.argv.slice(2);
const [mnist, pens] = [await learnMnist(), await readPens(path)];
await (option === "--check" ? check(mnist, pens) : ship("pretrained.atlas", withPens(mnist, pens)));
