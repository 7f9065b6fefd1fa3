// All that a visitor has taught the pad's neuron. It is never changed in place.

export interface Lesson {
  id: string;
  label: string;
  /** 28×28, as the neuron sees it. */
  image: Float32Array;
}

/** An `.atlas` file that stands in for the pretrained neuron. */
export interface NeuronFile {
  id: string;
  name: string;
  bytes: Uint8Array;
}

/** A change to the neuron under the lessons. */
export type Amendment =
  | { kind: "rename"; from: string; to: string }
  | { kind: "forget class"; label: string }
  | { kind: "forget page"; page: number };

export interface LessonSet {
  lessons: Lesson[];
  file?: NeuronFile;
  /** Made in this order to the file's neuron, or to the pretrained one. */
  amendments?: Amendment[];
}

export const BLANK: LessonSet = { lessons: [] };

export const isBlank = ({ lessons, file, amendments }: LessonSet) =>
  lessons.length === 0 && !file && !amendments;

/** `crypto.randomUUID` would be missing where the page is served over plain HTTP. */
export const newId = () => crypto.getRandomValues(new Uint32Array(2)).join("-");
