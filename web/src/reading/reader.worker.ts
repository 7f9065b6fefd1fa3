import {
  type Answer,
  digitFromStrokes,
  type Explanation,
  Neuron,
  type RankedClass,
} from "atlas-neuron";
import { flowerOf } from "../bridge/portrait";
import { serve } from "../bridge/serve";
import { DataSet } from "../data/data-set";
import { PIXELS } from "../data/shard-layout";
import { Classroom } from "../teaching/classroom";
import { type DigitScore, scoreDigits } from "../teaching/digit-score";
import * as edits from "../teaching/edits";
import { browserStore } from "../teaching/storage";
import type { Sketch } from "./drawing";
import { checkSize } from "./file-size";
import { digitFromPicture } from "./picture";

export interface Reading {
  image: Float32Array;
  answer: Answer;
}

export interface Reasons {
  answer: string;
  /** How two classes' charts rebuild the image. */
  explanations: Explanation[];
  /** The best few classes, with the image of each one's nearest landmark. */
  contenders: (RankedClass & { nearest?: Float32Array })[];
}

const CONTENDERS = 4;
/** A test stops after this many images to let the pad's questions in. */
const IMAGES_PER_TURN = 50;

let pretrained: Neuron;
let classroom: Classroom;
let digits: DataSet;
let pretrainedScore: DigitScore | undefined;

const imageOf = async (sketch: Sketch) =>
  sketch instanceof Float32Array ? sketch : digitFromStrokes(sketch);

async function read(sketch: Sketch): Promise<Reading> {
  const image = await imageOf(sketch);
  const [answer] = classroom.neuron.predict(image);
  if (!answer) throw new Error("the neuron gave no answer");
  return { image, answer };
}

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
    classroom = new Classroom(pretrained, browserStore);
    digits = new DataSet("mnist", site);
    return classroom.contents;
  },

  read,
  digitFromPicture,

  /** Explains the classes in `labels`, or without two that the neuron knows, the best two. */
  async reasons(sketch: Sketch, labels: string[] = []): Promise<Reasons> {
    const { image, answer } = await read(sketch);
    const { neuron } = classroom;
    const best = answer.ranking.slice(0, CONTENDERS);
    const known = labels.filter((label) => neuron.labels.includes(label));
    const pair = known.length === 2 ? known : best.slice(0, 2).map(({ label }) => label);
    return {
      answer: answer.label,
      explanations: pair.map((label) => neuron.explain(image, label)),
      contenders: best.map((it) => ({
        ...it,
        nearest: neuron.explain(image, it.label).landmark.image,
      })),
    };
  },

  flower: (page: number, label: string, amounts: number[]) =>
    flowerOf(classroom.neuron, page, label, amounts),

  /** On MNIST's test images, as the neuron came and as it is. */
  async digitAccuracy() {
    pretrainedScore ??= await scoreOf(() => pretrained);
    const { untouched } = classroom.contents;
    const now = untouched ? pretrainedScore : await scoreOf(() => classroom.neuron);
    return { before: pretrainedScore, now };
  },

  save: () => classroom.neuron.save(),

  catchUp: () => classroom.change(),
  teach: async (label: string, sketch: Sketch) =>
    classroom.change(edits.teach(label, await imageOf(sketch))),
  deleteLesson: (id: string) => classroom.change(edits.deleteLesson(id)),
  forgetLessons: (label: string) => classroom.change(edits.forgetLessons(label)),
  renameClass: (from: string, to: string) => classroom.change(edits.renameClass(from, to)),
  forgetClass: (label: string) => classroom.change(edits.forgetClass(label)),
  forgetPage: (page: number) => classroom.change(edits.forgetPage(page)),
  async open(file: File) {
    checkSize(file);
    return classroom.change(edits.openFile(file.name, new Uint8Array(await file.arrayBuffer())));
  },
  reset: () => classroom.change(edits.reset),
  undo: () => classroom.change(edits.undo),
  redo: () => classroom.change(edits.redo),
};

export type ReaderApi = typeof api;

serve(api);
