/** `paper` is the article's neuron. `plus` is more accurate and takes any batching. */
export type Preset = "paper" | "plus";

/** What a neuron's rows are. */
export type InputKind =
  "pixels" | "drawings" | "features" | "photographs" | "embeddings" | "table" | ItemKind;

/** Those that go through an embedder. */
export type ItemKind = "text" | "images" | "audio";

/** A path or a URL, a file's bytes, its pixels, or in a browser whatever a canvas can draw. */
export type PictureSource = string | object;

/** Samples from -1 to 1: one array, or one for each channel. An `Int16Array` is scaled to that. */
export interface Sound {
  samples: Numbers | Numbers[];
  /** Samples a second. */
  rate: number;
}

/** A sound as the embedder hears it: one channel, at a `rate` of 16,000. */
export interface Clip extends Sound {
  samples: Float32Array;
}

/** Samples with their rate, an `AudioBuffer`, or a file: its path, its URL, a `Blob` or bytes. */
export type SoundSource = Sound | string | object;

/** A sound that a `Listener` has recognised. */
export interface SoundEvent {
  /** In seconds since it began to listen. */
  start: number;
  end: number;
  label: string;
  probability: number;
}

/** A text, a picture or a sound. One that is missing keeps its row, as an empty one does. */
export type Item = string | PictureSource | SoundSource | null | undefined;

/** What an embedder makes of some items. */
export interface Embedded {
  /** One after the other. That of an item that is empty or cannot be read is all zeros. */
  rows: Float32Array;
  /** For each item that has one: why it has no row, or why that may be poor. */
  flaws: (string | undefined)[];
}

/** A plain array or any typed array. */
export type Numbers = ArrayLike<number> | ArrayLike<bigint>;

/** As Transformers.js and ONNX Runtime return it. The first axis is the rows. */
export interface Tensor {
  readonly data: Numbers;
  readonly dims: readonly number[];
  readonly type?: string;
}

/** In a table. `null`, `undefined`, `NaN`, `""` and `"NA"` are gaps. A `Date` is read in UTC. */
export type Cell = number | bigint | string | boolean | Date | null | undefined;

/**
 * A table's cells, by the names of their columns or by position. The first lesson sets the columns.
 * A key that some rows of a call lack is a gap in those, and one that all lack is an error: give
 * `null`. An unknown key is an error in a lesson, and is passed over in a question.
 */
export type TableRow = Readonly<Record<string, Cell>> | readonly Cell[];

/**
 * Whole rows: one after the other, each in an array of its own, or as a tensor. A `Float32Array` is
 * the fastest. Pixels run from 0 to 1, ink high. A table also takes its cells.
 */
export type Rows =
  Numbers | Tensor | ReadonlyArray<Numbers | Tensor> | TableRow | readonly TableRow[];

/** What a neuron remembers of one column of its table. */
export interface Column {
  /** Empty in a table without names. */
  name: string;
  /** One that is `empty` has had only gaps. A `date` brings three columns that are a `date part`. */
  kind:
    | "number"
    | "category"
    | "empty"
    | "date"
    | "date part"
    | "label"
    | "ignored"
    | "id"
    | "free text";
  /** Up to 256 of them. */
  categories: string[];
}

/** A number stands for its decimal text. */
export type Label = string | number;

/** A line of `[x, y]` points in any unit, with y pointing down. */
export type Stroke = ReadonlyArray<readonly [number, number]>;

/** Four bytes a pixel, red, green, blue and alpha, from the top left. An `ImageData` is one. */
export interface Picture {
  data: Uint8ClampedArray | Uint8Array;
  width: number;
  height: number;
}

/** `"balanced"`, or weights by label: `{ spam: 5 }`, or as text, `"spam=5"`. `""` is none. */
export type ClassWeight = string | Readonly<Record<string, number>>;

/**
 * The options of a new neuron. One that does not apply to the `input` is refused, unless it has its
 * default value. The reference's page "Options" has the defaults and limits.
 */
export interface NeuronOptions extends PretrainedOptions {
  /** Numbers in one row: 784 for a 28×28 image. A table, text, images and audio leave it out. */
  inputSize?: number;
  /** What the rows are, by default pixels. It chooses the encoder and the model. */
  input?: InputKind;
  /** The share of known inputs that are to count as familiar. It can be changed later. */
  familiarShare?: number;
  /** What each class's odds are multiplied by. It can be changed later. */
  classWeight?: ClassWeight;
  /** The share of `sure` answers that must be right, such as 0.95. It can be changed later. */
  precision?: number;
  /** Answer by what labels mean now, for a stream that drifts. */
  follow?: boolean;
  /**
   * For text `"english"` or `"multilingual"`, for images `"resnet18"` or `"dinov2"`, or a folder
   * with your own. For any other input it is a tag, for `load` and `merge` to check.
   */
  embedder?: string;
  /** The seed of all that is random. */
  seed?: number;
  preset?: Preset;
  /** Landmarks per class and page. */
  landmarks?: number;
  /** Directions per chart. */
  directions?: number;
  /** Whether the vote learns its weights, or keeps fixed ones. */
  vote?: "calibrated" | "hand-set";
  /** Straighten the slant of square images first. */
  deskew?: boolean;
  /**
   * For `input: "features"`: some typical rows. They are not learned. If their columns have unequal
   * scales, the neuron standardises every input by them.
   */
  sample?: Rows;
  /** In the patch layer of `input: "photographs"`, which it learns from the first 1,000. */
  prototypes?: number;
  /** Add a covariance shared by all classes. It is on for photographs. */
  shared?: boolean;
  /** The most floats the neuron may ever store. */
  budget?: number;
  /** Score every page and class, with no shortcut. */
  exhaustive?: boolean;
}

/** The options of one lesson. */
export interface LearnOptions {
  /** Learn at once on this page, or on a new one, whatever the batch looks like. */
  page?: number | "new";
  /** How many examples each row counts as, from 0 to a million. */
  weights?: Numbers;
  /** Columns of a table to leave out. The first lesson's are remembered. */
  ignoreColumns?: readonly string[];
  /** Columns of a table whose numbers are categories, such as postcodes. */
  categoryColumns?: readonly string[];
  /** Let rows lack keys, and take unknown ones as new columns. Earlier rows get gaps there. */
  addsColumns?: boolean;
}

export type UnlearnOptions = Pick<LearnOptions, "weights">;

/** What one call of `learn` did. */
export interface Step {
  /** The page that is now learning, counted from 0. */
  page: number;
  /** How well the latest examples fitted the page they were tried on, from 0 to 1. */
  familiarity: number;
  /** Below this, examples count as unfamiliar. 0 while a page has no usual yet. */
  threshold: number;
  event: "learned" | "unfamiliar" | "forked" | "returned";
  /** True when the budget had no room for a page that the stream called for. */
  full: boolean;
  /** Examples that were not learned and never will be. Only `paper` throws any away. */
  discarded: number;
  /** Rows of a table that the budget had no room for, and that it may now answer wrongly. */
  lostCorrections: number;
  /** Labels whose examples contradict what the neuron knew. `follow` is for such a stream. */
  contradicted: string[];
  /** Labels and cells that look like slips, and a table's columns and rows that were left out. */
  notes: string[];
}

/** One kind of evidence for one class. */
export interface Evidence {
  /** What it adds to the class's score. At most 0, and nearer 0 is better. */
  score: number;
  /** A squared distance, or 1 minus the cosine for the landmarks of `paper`. */
  distance: number;
  /** The page it came from. `neuron.pages` stands for examples still waiting in the window. */
  page: number;
}

/** One class's part in an answer. */
export interface RankedClass {
  label: string;
  probability: number;
  /** `landmark.score + chart.score + shared`. */
  score: number;
  landmark: Evidence;
  chart: Evidence;
  /** What a shared covariance adds to the score, or with `follow` the experts. Otherwise 0. */
  shared: number;
  /** Too unlikely to matter, so its scores are estimates. With `exhaustive`, never. */
  guessed: boolean;
}

/** What the neuron says about one row. */
export interface Answer {
  label: string;
  probability: number;
  /** The share of known inputs that are stranger than this one, from 0 to 1. */
  familiarity: number;
  /** False for an input unlike anything learned, such as a scribble. */
  familiar: boolean;
  /** For a text or a picture: why it has no `label`, or why that may be poor. */
  flaw?: string;
  /** With `precision`: it may be used without asking anyone. If not, teach the true label. */
  sure: boolean;
  /** Every class, best first. With over 16 classes, it is built when it is first read. */
  ranking: RankedClass[];
}

/** How a class's best chart rebuilds an input. Images are in the neuron's own units. */
export interface Explanation {
  label: string;
  page: number;
  /** Each term of evidence that votes, by its name in `weights`. The scores add up to the class's. */
  terms: Record<string, { distance: number; score: number }>;
  /** The input after the neuron's transform. Its brightest pixel sets the scale for drawing. */
  input: Float32Array;
  /** The mean, then the reconstruction after each direction. */
  reconstructions: Float32Array[];
  /** `input` minus each reconstruction. */
  leftovers: Float32Array[];
  /** The squared length of each leftover. For drawings, of what is left of the edges too. */
  unexplained: number[];
  /** The class's nearest landmark. One in the random code of `paper` has no image. */
  landmark: { page: number; index: number; distance: number; image?: Float32Array };
  /**
   * A table has these in place of a chart: what each column adds to the log-odds of the class over
   * its `rival`, from the one most for it to the one most against it.
   */
  columns: { name: string; score: number }[];
  /** For a table, the likeliest other class. */
  rival?: string;
}

/** One class as one page keeps it. */
export interface Chart {
  label: string;
  page: number;
  examples: number;
  landmarks: number;
  mean: Float32Array;
  /** Unit vectors, strongest first. */
  directions: Float32Array[];
  /** The class's standard deviation along each direction. */
  deviations: number[];
}

/** What one page holds. */
export interface PageSummary {
  classes: {
    label: string;
    /** With those that still wait. */
    examples: number;
    /** Without them. */
    learned: number;
    landmarks: number;
    directions: number;
  }[];
  floats: number;
  /** With `follow`: it holds a stored concept, and has no part in answers. */
  silent: boolean;
}

/** The vote's weights. A term that the neuron does not have weighs 0. */
export interface Weights {
  landmark: number;
  chart: number;
  hull: number;
  shared: number;
  /** Those of embeddings. */
  angle?: number;
  kernel?: number;
  mean?: number;
  prior?: number;
  taught?: number;
  /** Those of tables, with `hull`. */
  share?: number;
  lookup?: number;
  trees?: number;
  linear?: number;
  nearest?: number;
  seen?: number;
}

/** A patch layer's prototypes on a grid, with similar ones as neighbours. */
export interface PrototypeMap {
  columns: number;
  /** In reading order. Each is 6×6 pixels of red, green and blue, stretched from 0 to 1. */
  tiles: Float32Array[];
}

export interface LoadOptions extends PretrainedOptions {
  /** Refuses a neuron that was not made with this same `embedder`. */
  embedder?: string;
}

export interface SaveOptions {
  /** Bits a number. 32 resumes exactly; 16 and 8 are for downloads. */
  bits?: 32 | 16 | 8;
}

export interface PretrainedOptions {
  /** Called as a pretrained neuron or an embedder arrives. Both figures are its own bytes. */
  onProgress?: (loaded: number, total: number) => void;
}

/** The files that the package fetches when it first needs them. It exports each by this name. */
export type FileName =
  | "atlas.wasm"
  | "embedders.wasm"
  | "experiments.wasm"
  | "perception.wasm"
  | "digits.atlas"
  | "photographs.atlas"
  | "worker-main.js";

/**
 * A URL for each file that is not in its usual place. In Node, a path will do. Besides the
 * package's own there are ONNX Runtime Web's two, and `models`, a copy of the embedders' cache.
 */
export type FilePlaces = {
  readonly [Name in FileName | "ort.mjs" | "ort.wasm" | "models"]?: string | URL;
};

/** `Uint8Array<ArrayBuffer>`, in a form that TypeScript knows before 5.7 too. */
export type Bytes = ReturnType<Uint8Array["slice"]>;

export type PickOptions = Pick<LearnOptions, "ignoreColumns" | "categoryColumns">;

export interface ReviewOptions extends PickOptions {
  /**
   * One for each row. Rows of one group never test each other, like the frames of one recording.
   * `null` is no group.
   */
  groups?: ArrayLike<Label | null | undefined>;
  /** The places of rows whose labels are known to be right. They are never suspects. */
  confirmed?: ArrayLike<number>;
  /** The places of rows to learn and never test, such as `variations`. Group them with their source. */
  untested?: ArrayLike<number>;
}

/** What a self-test finds. */
export interface Review {
  /** `null` if no row could be tested. */
  accuracy: number | null;
  /** Wilson's interval for the accuracy, at 95%. Rows of one group count for fewer. */
  interval: [number, number];
  /** The tested rows. If every row comes n times, each counts once. */
  count: number;
  correct: number;
  /** Empty rows, and those of a class that has only one row or group. */
  untested: number;
  /** In the order of their first rows. One whose rows cannot test each other has a `count` of 0. */
  classes: {
    label: string;
    count: number;
    correct: number;
    /** `null` if it was never the answer. */
    precision: number | null;
    recall: number | null;
  }[];
  /**
   * Pairs of classes, the worst first, from 2 rows and 2%. Of the `count` tested rows of the two,
   * `confused` were taken for the other.
   */
  confused: { labels: [string, string]; confused: number; count: number }[];
  /** Rows whose `answer` is three times as likely as their `label`, the likeliest mistake first. */
  suspects: {
    /** Its place among the rows. */
    row: number;
    label: string;
    /** What it looks like, and with what `probability`. */
    answer: string;
    probability: number;
    labelProbability: number;
    /** Later rows that are the same, with the same label. */
    copies: number[];
  }[];
  /** That real traffic may differ, in words for people. */
  caution: string;
}
