import { digitFromStrokes, Neuron } from "atlas-neuron";
import { flowerOf } from "../bridge/page-summary";
import { serve } from "../bridge/serve";
import { DataSet } from "../data/data-set";
import { PIXELS } from "../data/shard-layout";
import { type DigitScore, scoreDigits } from "../pad-lessons/digit-score";
import * as edits from "../pad-lessons/edits";
import { PadNeuron } from "../pad-lessons/pad-neuron";
import { database } from "../pad-lessons/storage";
import type { Sketch } from "./drawing";
import { checkSize } from "./file-size";
import { digitFromPicture } from "./picture";
import { readingOf, reasonsFor } from "./reasons";

/** A test yields after this many images, so that the pad still gets its answers. */
const IMAGES_PER_TURN = 50;

let pretrained: Neuron;
let padNeuron: PadNeuron;
let digits: DataSet;
let pretrainedScore: DigitScore | undefined;

const imageOf = async (sketch: Sketch) =>
  sketch instanceof Float32Array ? sketch : digitFromStrokes(sketch);

/** `neuron` is asked anew each turn, because a lesson may replace it in between. */
async function scoreOf(neuron: () => Neuron): Promise<DigitScore> {
  const { images, labels } = await digits.test();
  const answers: string[] = [];
  for (let first = 0; first < labels.length; first += IMAGES_PER_TURN) {
    const rows = images.subarray(first * PIXELS, (first + IMAGES_PER_TURN) * PIXELS);
    answers.push(...neuron().classify(rows));
    await new Promise((resume) => setTimeout(resume));
  }
  return scoreDigits(neuron().labels, labels.map(String), answers);
}

const api = {
  /** Resolves to what the pretrained neuron holds. Nothing else may be called before. */
  async load(site: string, onProgress: (loaded: number) => void) {
    pretrained = await Neuron.forDigits({ onProgress });
    // As the pad's neuron is, so that their accuracies compare.
    pretrained.exhaustive = true;
    padNeuron = new PadNeuron(pretrained, database);
    digits = new DataSet("mnist", site);
    return padNeuron.contents;
  },

  read: async (sketch: Sketch) => {
    const image = await imageOf(sketch);
    return readingOf(padNeuron.neuron, image);
  },
  reasons: async (sketch: Sketch, labels?: string[]) => {
    const image = await imageOf(sketch);
    return reasonsFor(padNeuron.neuron, image, labels);
  },
  digitFromPicture,

  flower: (page: number, label: string, amounts: number[]) =>
    flowerOf(padNeuron.neuron, page, label, amounts),

  /** On MNIST's test images, as the neuron came and as it is. */
  async digitAccuracy() {
    pretrainedScore ??= await scoreOf(() => pretrained);
    const { untouched } = padNeuron.contents;
    const now = untouched ? pretrainedScore : await scoreOf(() => padNeuron.neuron);
    return { before: pretrainedScore, now };
  },

  save: () => padNeuron.neuron.save(),

  /** Nothing, unless storage holds something new. */
  async catchUp() {
    const before = padNeuron.contents;
    const after = await padNeuron.change();
    return after === before ? undefined : after;
  },
  teach: async (label: string, sketch: Sketch) =>
    padNeuron.change(edits.teach(label, await imageOf(sketch))),
  deleteLesson: (id: string) => padNeuron.change(edits.deleteLesson(id)),
  takeBack: (id: string) => padNeuron.change(edits.takeBack(id)),
  renameLessons: (from: string, to: string) => padNeuron.change(edits.renameLessons(from, to)),
  forgetLessons: (label: string) => padNeuron.change(edits.forgetLessons(label)),
  renameClass: (from: string, to: string) => padNeuron.change(edits.renameClass(from, to)),
  forgetClass: (label: string) => padNeuron.change(edits.forgetClass(label)),
  forgetPage: (page: number) => padNeuron.change(edits.forgetPage(page)),
  async open(file: File) {
    checkSize(file);
    return padNeuron.change(edits.openFile(file.name, new Uint8Array(await file.arrayBuffer())));
  },
  reset: () => padNeuron.change(edits.reset),
  undo: () => padNeuron.change(edits.undo),
  redo: () => padNeuron.change(edits.redo),
};

export type ReaderApi = typeof api;

serve(api);
