import {
  type Example,
  generateFace,
  PerceptionMachine,
  runLock,
  type Viewing,
} from "atlas-neuron/locks";
import { serve } from "../bridge/serve";

const UNSEEN = 24;

/** By seed. Those that were put aside are kept for Undo. */
const machines = new Map<number, PerceptionMachine>();
let machine: PerceptionMachine | undefined;
let unseen: Example[] = [];

function current() {
  if (!machine) throw new Error("there is no machine yet");
  return machine;
}

const api = {
  runLock,
  /** Turns to the machine with this seed, as far as it has been trained. */
  async start(seed: number) {
    const example = await generateFace(0);
    unseen = await Promise.all(Array.from({ length: UNSEEN }, (_, i) => generateFace(i + 1)));
    machine = machines.get(seed) ?? (await PerceptionMachine.create(example, { seed }));
    machines.set(seed, machine);
    return {
      picture: example.picture,
      levels: machine.taught(),
      faces: unseen.map(({ picture }) => picture),
      progress: machine.train(0),
    };
  },
  train: (steps: number) => current().train(steps),
  parse: (face: number, viewing: Viewing) =>
    current().parse((unseen[face] as Example).picture, viewing),
  finest: (count: number) =>
    unseen.slice(0, count).map(({ picture }) => current().parse(picture).levels[0]),
  /** A face's true labels on the finest level, at the size that the machine sees. */
  async truth(face: number) {
    const holder = await PerceptionMachine.create(unseen[face] as Example);
    const [finest] = holder.taught();
    holder.dispose();
    return finest;
  },
  evaluate: (viewing: Viewing) => current().evaluate(unseen, viewing),
  alignment: () => current().alignment(),
  save: () => current().save(),
};

export type LocksApi = typeof api;
export type Lesson = Awaited<ReturnType<LocksApi["start"]>>;

serve(api);
