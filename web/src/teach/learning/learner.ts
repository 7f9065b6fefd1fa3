import { type ItemNeuron, Neuron } from "atlas-neuron";
import { DRAWING_TAG, INPUTS, type Kind } from "../project/project";
import { bentCopies } from "./bent-copies";

/** The rows of each class, by its name. A row is known by its identity. */
export type TrainingSet = Map<string, Float32Array[]>;

// A flush calibrates on all examples at once, as the command does, whatever order they came in. In a
// large project that takes too long to follow every single lesson.
const MOST_SETTLED_ALWAYS = 300;
const FEW_LESSONS = 20;

export type AnyNeuron = Neuron | ItemNeuron;

export function blankNeuron(kind: Kind, embedder: string): Promise<AnyNeuron> {
  if (kind === "drawings") {
    return Neuron.create({ input: "drawings", inputSize: 28 * 28, embedder: DRAWING_TAG });
  }
  return Neuron.create({ input: INPUTS[kind], embedder });
}

/** A neuron that knows exactly its training set. */
export class Learner {
  readonly neuron: AnyNeuron;
  readonly #learned: TrainingSet = new Map();
  /** Rows since the last flush. */
  #unsettled = 0;

  constructor(neuron: AnyNeuron) {
    this.neuron = neuron;
  }

  /**
   * A class that has only grown learns the rest. Any other is forgotten and learned again.
   * It is not `complete` while more examples are on their way.
   */
  async syncWith(trainingSet: TrainingSet, complete = true) {
    const { neuron } = this;
    for (const [name, known] of this.#learned) {
      const wanted = trainingSet.get(name);
      if (wanted && known.every((row, i) => row === wanted[i])) continue;
      if (neuron.labels.includes(name)) neuron.forgetLabel(name);
      this.#learned.delete(name);
    }
    const [lesson, labels]: [Float32Array[], string[]] = [[], []];
    for (const [name, rows] of trainingSet) {
      const known = this.#learned.get(name);
      if (!known && rows.length === 0) await this.#startFromName(name);
      for (let place = known?.length ?? 0; place < rows.length; place++) {
        const row = rows[place] as Float32Array;
        const copies = neuron.input === "drawings" ? await bentCopies(row, place) : [];
        lesson.push(row, ...copies);
        labels.push(name, ...copies.map(() => name));
      }
      this.#learned.set(name, rows);
    }
    // Naming the page keeps drawings from forking.
    if (lesson.length > 0) await neuron.learn(lesson, labels, { page: 0 });
    this.#unsettled += lesson.length;
    if (!complete) return;
    const size = [...trainingSet.values()].reduce((sum, { length }) => sum + length, 0);
    if (size <= MOST_SETTLED_ALWAYS || this.#unsettled > FEW_LESSONS) {
      neuron.flush();
      this.#unsettled = 0;
    }
  }

  /** The package refuses a name that is not made of words, and its class waits for an example. */
  async #startFromName(name: string) {
    if (this.neuron.input !== "text") return;
    await (this.neuron as ItemNeuron).addClasses([name]).catch(() => undefined);
  }
}
