// Omniglot: twenty characters of one alphabet, each taught from one drawing or five.
import { digitFromStrokes, type InputKind, Neuron, variations } from "atlas-neuron";
import { inputSize, stack } from "./digits.ts";
import { seeded } from "./random.ts";
import { readStrokes } from "./strokes.ts";

const [ways, draws, bentCopies] = [20, 5, 15];

type Characters = Map<string, Float32Array[]>;

async function readAlphabets(path: string): Promise<Characters[]> {
  const alphabets = new Map<string, Characters>();
  for (const { label, strokes } of readStrokes(path)) {
    const [alphabet = ""] = label.split("/");
    const characters: Characters = alphabets.get(alphabet) ?? new Map();
    characters.set(label, [...(characters.get(label) ?? []), await digitFromStrokes(strokes)]);
    alphabets.set(alphabet, characters);
  }
  return [...alphabets.values()].filter((characters) => characters.size >= ways);
}

/** Each drawing comes with bent copies, as on the page. All the others are the test. */
async function accuracy(
  characters: Characters,
  input: InputKind,
  shots: number,
  seed: number,
): Promise<number> {
  const between = seeded(seed);
  const shuffled = <T>(items: T[]) =>
    items
      .map((item) => ({ item, key: between(0, 1) }))
      .sort((a, b) => a.key - b.key)
      .map(({ item }) => item);
  const neuron = await Neuron.create({ inputSize, input });
  const tests: Float32Array[] = [];
  const truths: string[] = [];
  for (const [label, all] of shuffled([...characters]).slice(0, ways)) {
    const drawings = shuffled(all);
    for (const [i, image] of drawings.splice(0, shots).entries()) {
      const lesson = [image, ...(await variations(image, bentCopies, truths.length + i))];
      neuron.learn(
        stack(lesson),
        lesson.map(() => label),
        { page: 0 },
      );
    }
    tests.push(...drawings);
    truths.push(...drawings.map(() => label));
  }
  const share = neuron.accuracy(stack(tests), truths);
  neuron.dispose();
  return share;
}

const alphabets = await readAlphabets(process.argv[2] ?? "");
for (const input of ["pixels", "drawings"] as const) {
  for (const shots of [1, 5]) {
    let sum = 0;
    for (const characters of alphabets) {
      for (let seed = 1; seed <= draws; seed++)
        sum += await accuracy(characters, input, shots, seed);
    }
    const mean = (100 * sum) / alphabets.length / draws;
    console.log(
      `${input}, ${shots} a character: ${mean.toFixed(1)}% over ${alphabets.length} alphabets`,
    );
  }
}
