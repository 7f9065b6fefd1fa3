// A neuron for text, images or audio is one for embeddings, with its embedder in front.
import type { CoreNeuron } from "./atlas.js";
import { arrayKind, labelText, labelTexts, unwrap } from "./checks.js";
import { builtInRecipe, Embedder } from "./embedder.js";
import { inTurns } from "./in-turn.js";
import { Listener } from "./listener.js";
import type { Neuron } from "./neuron.js";
import { loadPreparing } from "./preparing.js";
import { flatRows, isTensor } from "./rows.js";
import type {
  Answer,
  Embedded,
  Item,
  Label,
  LearnOptions,
  NeuronOptions,
  PretrainedOptions,
  Rows,
  SoundEvent,
  SoundSource,
} from "./types.js";

/** Several, or one alone, or else the rows that `embed` has given. */
export type Items = readonly Item[] | Item | Rows;

/** Those whose first argument is all that needs embedding. */
const PLAIN = ["unlearn", "accuracy", "explain", "review", "pick"] as const;

type Embeds<Call> = Call extends (rows: Rows, ...rest: infer Rest) => infer Result
  ? (items: Items, ...rest: Rest) => Promise<Result>
  : never;

type ItemCalls = {
  [Name in (typeof PLAIN)[number] | "learn" | "predict" | "classify"]: Embeds<Neuron[Name]>;
} & {
  nearest(item: Items, examples: Items, count: number): Promise<number[]>;
  /** The class's new name takes the place of the old one among its examples. */
  renameLabel(from: Label, to: Label): Promise<void>;
  /** For text: starts classes from their names alone. */
  addClasses(labels: ArrayLike<Label>): Promise<void>;
  /** Rows that any of these calls takes in place of the items, to save embedding them again. */
  embed(items: Items): Promise<Embedded>;
  /** For audio: finds what it has been taught in a long recording or a live stream. */
  listen(): Promise<Listener>;
  /** The same for one whole recording. */
  events(sound: SoundSource): Promise<SoundEvent[]>;
};

/** A `Neuron` for text, images or audio. Calls that need the embedder are promises, run in order. */
export interface ItemNeuron extends Omit<Neuron, keyof ItemCalls | "blank" | "clone">, ItemCalls {
  blank(): ItemNeuron;
  clone(): ItemNeuron;
}

const areRows = (items: Items): items is Rows =>
  arrayKind(Array.isArray(items) ? items[0] : items) === "Float32Array" || isTensor(items);

const listOf = (items: Items) => (Array.isArray(items) ? items : [items]) as readonly Item[];

/** The options that follow from a neuron's embedder. There are none for a mere tag. */
export async function embedderOptions(
  options: NeuronOptions,
  takesItems: (input: string) => boolean,
  progress: PretrainedOptions,
): Promise<object> {
  const { input, embedder: name, inputSize } = options;
  if (input === undefined ? inputSize !== undefined || !name : !takesItems(input)) return {};
  const recipe =
    (await builtInRecipe(name || (input as string))) ?? (await Embedder.open(name ?? "", progress));
  if (recipe.input !== (input ?? recipe.input)) {
    throw new Error(`the embedder ${name} is for ${recipe.input}, not for ${input}`);
  }
  if (recipe.size !== (inputSize ?? recipe.size)) {
    throw new Error(`the embedder gives rows of ${recipe.size} numbers: leave out inputSize`);
  }
  // Without a name, the first lesson's language chooses.
  const embedder = name || recipe.input !== "text" ? recipe.name : "";
  return { input: recipe.input, inputSize: recipe.size, embedder };
}

/** Gives the neuron the methods of an `ItemNeuron`. `changing` is its core, for a change. */
export function takeItems(
  neuron: Neuron,
  changing: () => CoreNeuron,
  progress: PretrainedOptions,
): void {
  const plain: Neuron = Object.getPrototypeOf(neuron);
  const inTurn = inTurns();

  const open = (items: Items) =>
    neuron.embedder
      ? Embedder.open(neuron.embedder, progress)
      : Embedder.forTexts(areRows(items) ? [] : listOf(items), progress);

  async function embed(items: Items): Promise<Embedded> {
    if (!areRows(items)) return (await open(items)).embed(listOf(items));
    return { rows: flatRows("rows", items, neuron.inputSize), flaws: [] };
  }

  /** Embeds the names now, so that nothing can fail between a lesson and theirs. */
  async function naming(embedder: Embedder, labels: string[]): Promise<() => void> {
    const { wordsOfLabel } = await loadPreparing();
    const { rows } = await embedder.embed(labels.map((label) => wordsOfLabel(label)));
    return () => labels.length > 0 && unwrap(changing().learnNames(labels, rows));
  }

  async function learn(items: Items, labels: ArrayLike<Label>, options: LearnOptions = {}) {
    const texts = labelTexts(labels);
    const embedder = await open(items);
    const { rows, flaws } = await embed(items);
    const counted = texts.filter((_, row) => Number(options?.weights?.[row] ?? 1) > 0);
    const learnNames = await naming(embedder, changing().unnamed(counted));
    const step = plain.learn.call(neuron, rows, texts, options);
    unwrap(changing().setEmbedder(embedder.name));
    learnNames();
    const foreign = flaws.filter((flaw) => flaw === "not English").length;
    if (foreign > 0) step.notes.push((await loadPreparing()).foreignNote(foreign));
    for (const [row, flaw] of flaws.entries()) {
      if (flaw && flaw !== "not English") step.notes.push(`row ${row}: ${flaw}`);
    }
    return step;
  }

  async function predict(items: Items): Promise<Answer[]> {
    const { rows, flaws } = await embed(items);
    const size = neuron.inputSize;
    return plain.predict.call(neuron, rows).map((answer, row) => {
      const flaw = flaws[row];
      if (rows.subarray(row * size, (row + 1) * size).some(Boolean)) {
        return flaw ? Object.assign(answer, { flaw }) : answer;
      }
      return { ...answer, label: "", probability: 0, ranking: [], flaw: flaw ?? "it is empty" };
    });
  }

  async function listen(): Promise<Listener> {
    if (neuron.input !== "audio") throw new Error("only a neuron for audio can listen");
    const ask = (row: Float32Array) => plain.predict.call(neuron, row)[0];
    return new Listener(await open([]), ask, neuron.familiarShare);
  }

  const calls: Record<string, (...args: never[]) => Promise<unknown>> = {
    embed,
    learn,
    predict,
    classify: async (items: Items) => (await predict(items)).map(({ label }) => label),
    async nearest(item: Items, examples: Items, count: number) {
      const [one, all] = [await embed(item), await embed(examples)];
      return plain.nearest.call(neuron, one.rows, all.rows, count);
    },
    async renameLabel(from: Label, to: Label) {
      const names = neuron.input === "text" ? [labelText(to)] : [];
      const learnName = names.length > 0 ? await naming(await open([]), names) : undefined;
      plain.renameLabel.call(neuron, from, to);
      learnName?.();
    },
    listen,
    async events(sound: SoundSource) {
      const listener = await listen();
      // Both are called at once, so that its memory is also freed after a fault.
      return (await Promise.all([listener.hear(sound), listener.end()])).flat();
    },
    async addClasses(labels: ArrayLike<Label>) {
      if (neuron.input !== "text") throw new Error("only a class of texts can start from its name");
      const texts = labelTexts(labels);
      const { wordsOfLabel } = await loadPreparing();
      const wordless = texts.find((text) => !wordsOfLabel(text));
      if (wordless !== undefined) throw new Error(`"${wordless}" has no words to start from`);
      const embedder = await open(texts.map((text) => wordsOfLabel(text)));
      (await naming(embedder, changing().unnamed(texts)))();
      unwrap(changing().setEmbedder(embedder.name));
    },
  };
  for (const name of PLAIN) {
    calls[name] = async (items: Items, ...rest: unknown[]) =>
      Reflect.apply(plain[name], neuron, [(await embed(items)).rows, ...rest]);
  }
  for (const [name, call] of Object.entries(calls)) {
    const value = (...args: never[]) => inTurn(() => call(...args));
    Object.defineProperty(neuron, name, { value });
  }
}
