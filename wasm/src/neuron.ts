import { readAnswers } from "./answers.js";
import { checkPickOptions, reviewOptions, withColumnOptions } from "./asking.js";
import type { CoreNeuron } from "./atlas.js";
import {
  checkFlag,
  checkFloats,
  checkNumber,
  checkOneOf,
  checkOptions,
  checkText,
  checkWhole,
  isBuffer,
  labelText,
  labelTexts,
  refuse,
  unwrap,
} from "./checks.js";
import { loadCore } from "./core.js";
import { embedderOptions, type ItemNeuron, takeItems } from "./item-neuron.js";
import { classWeightText, coreOptions } from "./options.js";
import { readDigits, readPatchLayer } from "./pretrained.js";
import { flatRows, floatsOf } from "./rows.js";
import { checkNames, type FlatTable, flatTable, isRecord } from "./table.js";
import type {
  Answer,
  Bytes,
  Chart,
  ClassWeight,
  Column,
  Explanation,
  InputKind,
  ItemKind,
  Label,
  LearnOptions,
  LoadOptions,
  NeuronOptions,
  PageSummary,
  PickOptions,
  Preset,
  PretrainedOptions,
  PrototypeMap,
  Review,
  ReviewOptions,
  Rows,
  SaveOptions,
  Step,
  UnlearnOptions,
  Weights,
} from "./types.js";

// The garbage collector cannot see the module's memory, so it is told about forgotten neurons.
const leaked = new FinalizationRegistry<CoreNeuron>((core) => core.delete());

const progressOf = (options?: PretrainedOptions): PretrainedOptions =>
  options?.onProgress ? { onProgress: options.onProgress } : {};

function weightsOf(options: UnlearnOptions, labels: number): Float32Array {
  const weights = floatsOf("weights", options.weights === undefined ? [] : options.weights);
  if (options.weights && weights.length !== labels) {
    throw new TypeError(`got ${labels} labels and ${weights.length} weights`);
  }
  return weights;
}

/**
 * A classifier that keeps learning. Make one with `create`, `load` or `forDigits`.
 *
 * Whatever the kind of input, the argument `images` is whole rows. A call with bad arguments throws
 * an `Error` that names the cause, and leaves the neuron as it was. So does `out of memory`: the
 * module has 2 GB, and a neuron that fills them can still be saved and loaded.
 */
export class Neuron {
  #core: CoreNeuron | undefined;
  #labels: string[] | undefined;
  #exhaustive = false;
  readonly #progress: PretrainedOptions;

  private constructor(core: CoreNeuron | Error, progress: PretrainedOptions) {
    this.#core = unwrap(core);
    this.#progress = progress;
    leaked.register(this, this.#core, this);
    if (this.#core.takesItems()) takeItems(this, () => this.#changing, progress);
  }

  /** A neuron that has learned nothing, and takes its inputs through an embedder. */
  static create(options: NeuronOptions & { input: ItemKind }): Promise<ItemNeuron>;
  /** A neuron that has learned nothing. */
  static create(options: NeuronOptions): Promise<Neuron>;
  static async create(options: NeuronOptions): Promise<unknown> {
    const core = await loadCore();
    const [checked, progress] = [coreOptions(options, core.optionTypes()), progressOf(options)];
    const embedding = await embedderOptions(options, core.takesItems, progress);
    const neuron = new Neuron(core.create({ ...checked, ...embedding }), progress);
    neuron.exhaustive = options.exhaustive ?? false;
    return neuron;
  }

  /** From the bytes of an `.atlas` file. One for text, images or audio is an `ItemNeuron`. */
  static load<Kind extends Neuron | ItemNeuron = Neuron>(
    file: Uint8Array | ArrayBuffer,
    options?: LoadOptions,
  ): Promise<Kind>;
  static async load(file: Uint8Array | ArrayBuffer, options?: LoadOptions): Promise<unknown> {
    // `files.map(Neuron.load)` passes an index here.
    if (typeof options === "object") checkOptions(options, ["embedder", "onProgress"]);
    const view = isBuffer(file) ? new Uint8Array(file) : file;
    if (!ArrayBuffer.isView(view)) refuse("the file", "a Uint8Array or an ArrayBuffer", file);
    const bytes = new Uint8Array(view.buffer, view.byteOffset, view.byteLength);
    const neuron = new Neuron((await loadCore()).load(bytes), progressOf(options));
    if (options?.embedder === undefined) return neuron;
    try {
      unwrap(neuron.#live.checkEmbedder(checkText("embedder", options.embedder)));
      return neuron;
    } catch (error) {
      neuron.dispose();
      throw error;
    }
  }

  /**
   * A neuron that reads written and typed digits, as `digitFromStrokes` and `digitFromImage` give
   * them. It ships with the package, and can be taught more.
   */
  static async forDigits(options: PretrainedOptions = {}): Promise<Neuron> {
    checkOptions(options, ["onProgress"]);
    const [bytes] = await Promise.all([readDigits(options), loadCore()]);
    return Neuron.load(bytes);
  }

  /**
   * A neuron for 32×32 colour photographs that knows no class yet. Its small patch layer is ready,
   * so a few pictures of each class are enough.
   */
  static async forPhotographs(): Promise<Neuron> {
    const [bytes] = await Promise.all([readPatchLayer(), loadCore()]);
    return Neuron.load(bytes);
  }

  /** Learns one row for each label. A new label starts a new class. */
  learn(images: Rows, labels: ArrayLike<Label>, options: LearnOptions = {}): Step {
    checkOptions(options, ["page", "weights", "ignoreColumns", "categoryColumns", "addsColumns"]);
    const { page } = options;
    if (page !== undefined && page !== "new") checkWhole("page", page, 0, 2 ** 31);
    const rows = this.#table("rows", images) ?? this.#flat("images", images);
    const texts = labelTexts(labels);
    const weights = weightsOf(options, texts.length);
    const { ignoreColumns, categoryColumns, addsColumns } = options;
    if (!("names" in rows)) {
      if (ignoreColumns || categoryColumns || addsColumns) {
        throw new TypeError("the options for columns need a table's rows as objects");
      }
      return unwrap(this.#changing.learn(rows, texts, page, weights));
    }
    const table = {
      ...rows,
      ignoreColumns: checkNames("ignoreColumns", ignoreColumns),
      categoryColumns: checkNames("categoryColumns", categoryColumns),
      addsColumns: checkFlag("addsColumns", addsColumns ?? false),
    };
    return unwrap(this.#changing.learnTable(table, texts, page, weights));
  }

  /**
   * Takes single lessons back, with the weights that they were given. It throws unless the neuron
   * still keeps each row as it came, which one of pixels never does.
   */
  unlearn(images: Rows, labels: ArrayLike<Label>, options: UnlearnOptions = {}): void {
    checkOptions(options, ["weights"]);
    const [rows, texts] = [this.#flat("images", images), labelTexts(labels)];
    unwrap(this.#changing.unlearn(rows, texts, weightsOf(options, texts.length)));
  }

  /** Learns the examples that wait in the window. They vote meanwhile, so this is optional. */
  flush(): Step {
    return unwrap(this.#changing.flush());
  }

  /** An answer for each row, with its probability, its familiarity and every class's rank. */
  predict(images: Rows): Answer[] {
    return readAnswers(unwrap(this.#live.predict(this.#flat("images", images))), this.#texts);
  }

  /** The best labels alone. Several times faster than `predict`. */
  classify(images: Rows): string[] {
    const best = unwrap<Uint32Array>(this.#live.classify(this.#flat("images", images)));
    const texts = this.#texts;
    return Array.from(best, (index) => texts[index] as string);
  }

  /** The share of the images that `classify` gives their label. */
  accuracy(images: Rows, labels: ArrayLike<Label>): number {
    const correct = this.#live.countCorrect(this.#flat("images", images), labelTexts(labels));
    return unwrap<number>(correct) / labels.length;
  }

  /** Tests the rows on each other, by new neurons like this one. This one stays as it is. */
  review(images: Rows, labels: ArrayLike<Label>, options: ReviewOptions = {}): Review {
    const checked = reviewOptions(options);
    return unwrap(this.#live.review(this.#unread(images, options), labelTexts(labels), checked));
  }

  /**
   * The places of the `count` rows that are most worth labelling next, also before any lesson.
   * Empty rows and further copies of a row are never among them, so there may be fewer.
   */
  pick(images: Rows, count: number, options: PickOptions = {}): number[] {
    checkPickOptions(options);
    return unwrap(this.#live.pick(this.#unread(images, options), checkWhole("count", count)));
  }

  /** How much each input column of a table matters over all, in their order. The scores sum to 1. */
  importances(): Explanation["columns"] {
    return unwrap(this.#live.importances());
  }

  /**
   * What speaks for a label in one row: each term of evidence, and the chart's reconstruction or
   * what each column of a table says.
   */
  explain(image: Rows, label: Label): Explanation {
    return unwrap(this.#live.explain(this.#flat("image", image), labelText(label)));
  }

  /**
   * The places of the `count` examples that the row most resembles, the nearest first. Not for
   * tables.
   */
  nearest(image: Rows, examples: Rows, count: number): number[] {
    const [one, all] = [this.#flat("image", image), this.#flat("examples", examples)];
    return unwrap(this.#live.nearest(one, all, checkWhole("count", count)));
  }

  /** A class's mean and directions on one page. */
  chart(page: number, label: Label): Chart {
    return unwrap(this.#live.chart(checkWhole("page", page), labelText(label)));
  }

  /** A chart's mean, moved by `amounts[i]` standard deviations along direction `i`. */
  morph(page: number, label: Label, amounts: Float32Array): Float32Array {
    checkFloats("amounts", amounts);
    return unwrap(this.#live.morph(checkWhole("page", page), labelText(label), amounts));
  }

  /** For photographs: the patch layer's prototypes, as tiles to draw. */
  prototypes(): PrototypeMap {
    return unwrap(this.#live.prototypes());
  }

  /** What each page holds. Examples that wait count for the open page. */
  describe(): PageSummary[] {
    return unwrap(this.#live.describe());
  }

  /** The bytes of an `.atlas` file. */
  save(options: SaveOptions = {}): Bytes {
    checkOptions(options, ["bits"]);
    const bits = checkOneOf("bits", options.bits ?? 32, [32, 16, 8]);
    const bytes = new Uint8Array(unwrap<number>(this.#live.savedSize(bits)));
    unwrap(this.#live.save(bits, bytes));
    return bytes;
  }

  /**
   * Adds all that the other neuron has learned. Both must have the same options, apart from the
   * budget, those that can be changed later, and the seed of `plus`.
   */
  merge(other: Neuron | ItemNeuron): void {
    if (!(other instanceof Neuron)) refuse("other", "a Neuron", other);
    unwrap(this.#changing.merge(other.#live));
  }

  /** Removes a page. Later ones move down by one, and labels that were on no other go too. */
  forgetPage(page: number): void {
    unwrap(this.#changing.forgetPage(checkWhole("page", page)));
  }

  /** Removes a class and all that was learned of it. */
  forgetLabel(label: Label): void {
    unwrap(this.#changing.forgetLabel(labelText(label)));
  }

  /** Gives a class a label that no other class has. */
  renameLabel(from: Label, to: Label): void {
    unwrap(this.#changing.renameLabel(labelText(from), labelText(to)));
  }

  /** `from`'s examples become `into`'s, and its label goes. It may add pages. */
  joinLabels(from: Label, into: Label): void {
    unwrap(this.#changing.joinLabels(labelText(from), labelText(into)));
  }

  /** A neuron with the same settings and patch layer, and no pages. The two can be merged. */
  blank(): Neuron {
    return new Neuron(this.#live.blank(), this.#progress);
  }

  /** A copy, which shares memory with this one until either learns. */
  clone(): Neuron {
    const twin = new Neuron(this.#live.copy(), this.#progress);
    twin.exhaustive = this.#exhaustive;
    return twin;
  }

  /**
   * Frees the neuron's memory now, and any later use throws. Otherwise it is freed when it is
   * garbage collected, which may be late.
   */
  dispose(): void {
    leaked.unregister(this);
    this.#core?.delete();
    this.#core = undefined;
  }

  /** Score every page and class, with no shortcut. This is not saved. */
  get exhaustive(): boolean {
    return this.#exhaustive;
  }

  set exhaustive(value: boolean) {
    this.#live.setExhaustive(checkFlag("exhaustive", value));
    this.#exhaustive = value;
  }

  /** The share of known inputs that count as familiar. This is saved. */
  get familiarShare(): number {
    return Number(this.#live.familiarShare().toPrecision(6));
  }

  set familiarShare(share: number) {
    unwrap(this.#live.setFamiliarShare(checkNumber("familiarShare", share)));
  }

  /** What each class's odds are multiplied by. It reads as text, and is saved. */
  get classWeight(): string {
    return this.#live.classWeight();
  }

  set classWeight(weights: ClassWeight) {
    unwrap(this.#live.setClassWeight(classWeightText(weights)));
  }

  /** The share of `sure` answers that must be right, or 0 if none is to be sure. This is saved. */
  get precision(): number {
    return Number(this.#live.precision().toPrecision(6));
  }

  set precision(share: number) {
    unwrap(this.#live.setPrecision(checkNumber("precision", share)));
  }

  /** The least probability at which an answer may be sure. `null` while none can be. */
  get sureLimit(): number | null {
    return this.#live.sureLimit() || null;
  }

  /** How many worlds it has told apart. */
  get pages(): number {
    return this.#live.pages();
  }

  /** How many numbers it stores. This is what `budget` limits. */
  get floats(): number {
    return this.#live.floats();
  }

  /** How many examples still wait in the window. See `flush`. */
  get waiting(): number {
    return this.#live.waiting();
  }

  /** Numbers in one row. */
  get inputSize(): number {
    return this.#live.inputSize();
  }

  /** The classes, in the order in which they first came. */
  get labels(): string[] {
    return [...this.#texts];
  }

  /** What its rows are. */
  get input(): InputKind {
    return this.#live.input() as InputKind;
  }

  /** The columns of its table, with those that it leaves out. */
  get columns(): Column[] {
    return unwrap(this.#live.columns());
  }

  /** The name of its embedder, or empty if it was made without one. */
  get embedder(): string {
    return this.#live.embedder();
  }

  /** Whether it answers by what labels mean now. */
  get follow(): boolean {
    return this.#live.follow();
  }

  /** The preset that it was made from. */
  get preset(): Preset {
    return this.#live.preset() as Preset;
  }

  /** How much each term of evidence counts in the vote. */
  get weights(): Weights {
    return unwrap(this.#live.weights());
  }

  #table(name: string, rows: Rows): FlatTable | undefined {
    if (ArrayBuffer.isView(rows)) return undefined;
    if (this.#live.takesCells()) return flatTable(name, rows);
    if (Array.isArray(rows) && isRecord(rows[0])) {
      throw new TypeError(`rows as objects need a neuron made with input: "table"`);
    }
    return undefined;
  }

  /** For a call that may have to find a table's columns itself. */
  #unread(rows: Rows, options: PickOptions): FlatTable | Float32Array {
    return withColumnOptions(this.#table("rows", rows) ?? this.#flat("images", rows), options);
  }

  #flat(name: string, rows: Rows): Float32Array {
    if (rows instanceof Float32Array) return rows;
    const table = this.#table("rows", rows);
    return table ? unwrap(this.#live.rowsOf(table)) : flatRows(name, rows, this.inputSize);
  }

  get #live(): CoreNeuron {
    if (!this.#core) throw new Error("the neuron has been disposed");
    return this.#core;
  }

  get #changing(): CoreNeuron {
    this.#labels = undefined;
    return this.#live;
  }

  get #texts(): string[] {
    const core = this.#live;
    this.#labels ??= core.labels() as string[];
    return this.#labels;
  }
}
