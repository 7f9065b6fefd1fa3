import {
  type Example,
  generateFace,
  PerceptionMachine,
  runLock,
  type Viewing,
} from "atlas-neuron/locks";
import { expose } from "comlink";

const UNSEEN = 24;

let machine: PerceptionMachine | undefined;
let unseen: Example[] = [];

function current() {
  if (!machine) throw new Error("there is no machine yet");
  return machine;
}

const api = {
  runLock,
  async start(seed: number) {
    const example = await generateFace(0);
    unseen = await Promise.all(Array.from({ length: UNSEEN }, (_, i) => generateFace(i + 1)));
    const fresh = await PerceptionMachine.create(example, { seed });
    machine?.dispose();
    machine = fresh;
    return {
      picture: example.picture,
      levels: fresh.taught(),
      faces: unseen.map(({ picture }) => picture),
      progress: fresh.train(0),
    };
  },
  train: (steps: number) => current().train(steps),
  parse: (face: number, viewing: Viewing) =>
    current().parse((unseen[face] as Example).picture, viewing),
  finest: (count: number) =>
    unseen.slice(0, count).map(({ picture }) => current().parse(picture).levels[0]),
  evaluate: (viewing: Viewing) => current().evaluate(unseen, viewing),
  alignment: () => current().alignment(),
  save: () => current().save(),
};

export type LocksApi = typeof api;
export type Lesson = Awaited<ReturnType<LocksApi["start"]>>;

expose(api);
