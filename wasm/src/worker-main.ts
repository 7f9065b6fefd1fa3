// What runs inside a `NeuronWorker`: one neuron, and its calls in the order they were made.
import { digitFromStrokes } from "./digit.js";
import { locateFiles } from "./files.js";
import type { ItemNeuron } from "./item-neuron.js";
import type { Listener } from "./listener.js";
import { type Reply, type Request, sendableError } from "./messages.js";
import { Neuron } from "./neuron.js";
import { nodeThreads } from "./node.js";
import { digitFromImage, rowFromImage } from "./picture.js";
import { isRecord } from "./table.js";
import type { ClassWeight, LoadOptions, NeuronOptions, SoundSource } from "./types.js";

interface Port {
  postMessage(reply: Reply): void;
  addEventListener(type: "message", hear: (event: { data: Request }) => void): void;
}

const port = (nodeThreads()?.parentPort ?? self) as Port;
const send = (reply: Reply) => port.postMessage(reply);

const onProgress = (...progress: [number, number]) => send({ progress });

let neuron: Neuron;
/** A message cannot carry one, so the page knows each by its place. */
const listeners: Listener[] = [];

const STATE = [
  "inputSize",
  "input",
  "preset",
  "embedder",
  "follow",
  "labels",
  "pages",
  "floats",
  "waiting",
  "weights",
  "familiarShare",
  "classWeight",
  "precision",
  "sureLimit",
] as const;

const extras = {
  locateFiles,
  async create(options: NeuronOptions) {
    neuron = await Neuron.create(isRecord(options) ? { ...options, onProgress } : options);
  },
  async load(file: Uint8Array | ArrayBuffer, options?: LoadOptions) {
    neuron = await Neuron.load(file, { ...options, onProgress });
  },
  async forDigits() {
    neuron = await Neuron.forDigits({ onProgress });
  },
  async forPhotographs() {
    neuron = await Neuron.forPhotographs();
  },
  async merge(file: Uint8Array | ArrayBuffer) {
    const other = await Neuron.load(file);
    try {
      neuron.merge(other);
    } finally {
      other.dispose();
    }
  },
  async listen() {
    if (!("listen" in neuron)) throw new Error("only a neuron for audio can listen");
    return listeners.push(await (neuron.listen as ItemNeuron["listen"])()) - 1;
  },
  hear: (listener: number, sound: SoundSource) => (listeners[listener] as Listener).hear(sound),
  end: (listener: number) => (listeners[listener] as Listener).end(),
  columns() {
    return neuron.columns;
  },
  setFamiliarShare(share: number) {
    neuron.familiarShare = share;
  },
  setClassWeight(weights: ClassWeight) {
    neuron.classWeight = weights;
  },
  setPrecision(share: number) {
    neuron.precision = share;
  },
  state() {
    return Object.fromEntries(STATE.map((name) => [name, neuron[name]])) as Pick<
      Neuron,
      (typeof STATE)[number]
    >;
  },
  digitFromStrokes,
  digitFromImage,
  rowFromImage,
};

export type Calls = typeof extras & Omit<ItemNeuron, keyof typeof extras>;

async function answer({ id, method, args }: Request): Promise<void> {
  try {
    const owner = method in extras ? extras : neuron;
    if (!(method in owner)) throw new Error(`${method} needs a neuron for text, images or audio`);
    send({ id, result: await Reflect.apply(Reflect.get(owner, method), owner, args) });
  } catch (error) {
    send({ id, error: sendableError(error) });
  }
}

let queue = Promise.resolve();
port.addEventListener("message", ({ data }) => {
  queue = queue.then(() => answer(data));
});
