import { Neuron } from "atlas-neuron";
import { withVariations } from "../../pad-lessons/variations";
import type { Id, Kind } from "../project/project";

/** The rows of each class, by its id. A row is known by its identity. */
export type TrainingSet = Map<Id, Float32Array[]>;

/** A neuron that knows exactly its training set. Its labels are the ids, so a new name costs nothing. */
export class Learner {
  readonly neuron: Neuron;
  readonly #learned: TrainingSet = new Map();

  private constructor(neuron: Neuron) {
    this.neuron = neuron;
  }

  static async create(kind: Kind, inputSize: number, embedder?: string) {
    const input = kind === "drawings" ? "drawings" : "embeddings";
    return new Learner(await Neuron.create({ input, inputSize, embedder }));
  }

  /** A class that has only grown learns the rest. Any other is forgotten and learned again. */
  async syncWith(trainingSet: TrainingSet) {
    for (const [id, known] of this.#learned) {
      if (known.every((row, i) => row === trainingSet.get(id)?.[i])) continue;
      this.neuron.forgetLabel(id);
      this.#learned.delete(id);
    }
    const wasEmpty = this.#learned.size === 0;
    for (const [id, rows] of trainingSet) {
      const start = this.#learned.get(id)?.length ?? 0;
      if (start === rows.length) continue;
      const drawn = this.neuron.input === "drawings";
      const fresh = rows.slice(start);
      const lesson = drawn ? (await withVariations(fresh, start)).flat() : fresh;
      // Naming the page keeps drawings from forking.
      this.neuron.learn(lesson, Array(lesson.length).fill(id), { page: 0 });
      this.#learned.set(id, rows);
    }
    // Embeddings are then calibrated on all classes at once.
    if (wasEmpty) this.neuron.flush();
  }
}
