import { checkOptions, checkText, refuse, unwrap } from "./checks.js";
import { decodePicture } from "./decode-picture.js";
import type { Embedding, Preparation } from "./embedders.js";
import { inTurns } from "./in-turn.js";
import { Unreadable } from "./item-files.js";
import { filesOf, placesOfFolder, type Recipe, readIfThere, sha256 } from "./model-files.js";
import { nodeUrls } from "./node.js";
import { loadRuntime, type Network, type NetworkTensor } from "./onnx-runtime.js";
import { pictureParts } from "./picture.js";
import { loadPreparing } from "./preparing.js";
import { prepareSound } from "./sound.js";
import type { Bytes, Embedded, Item, PictureSource, PretrainedOptions } from "./types.js";

/** The default for a kind of input, or ours of that name. */
export async function builtInRecipe(wanted: string): Promise<Recipe | undefined> {
  const all: Recipe[] = (await loadPreparing()).catalogue();
  return all.find(({ name, input }) => wanted === name || wanted === input);
}

interface Parts {
  preparation: Preparation;
  model: Bytes;
  weights?: Bytes | undefined;
}

async function ownParts(name: string): Promise<Parts> {
  const core = await loadPreparing();
  const { folder, networks, settings } = core.ownFolder(name);
  for (const place of placesOfFolder(folder)) {
    let model: Bytes | undefined;
    for (const file of networks) model ??= await readIfThere(new URL(file, place));
    if (!model) continue;
    const files: Record<string, Bytes | undefined> = {};
    for (const file of settings) files[file] = await readIfThere(new URL(file, place));
    const whole = place.protocol === "file:" ? nodeUrls()?.fileURLToPath(place) : place.href;
    // A name that a neuron has stored stays as it is, wherever the folder now lies.
    const stored = name === folder ? (whole?.slice(0, -1) ?? name) : name;
    const hash = await sha256(model);
    if (!hash) throw new Error("an embedder of your own needs a page that is served over HTTPS");
    return { preparation: unwrap(core.prepare(stored, hash, files)), model };
  }
  const ours = (core.catalogue() as Recipe[]).map((recipe) => recipe.name).join(", ");
  throw new Error(
    `the embedder must be one of ${ours} or a folder with a model.onnx, not "${name}"`,
  );
}

async function partsOf(name: string, options: PretrainedOptions): Promise<Parts> {
  const recipe = await builtInRecipe(name);
  if (recipe?.name !== name) return ownParts(name);
  const files = await filesOf(recipe, options);
  const { weights } = files;
  const preparation = unwrap<Preparation>((await loadPreparing()).prepare(name, "", files));
  return { preparation, model: preparation.graph(), weights };
}

const opened = new Map<string, Promise<Embedder>>();

/** A pretrained network with its preparation. An `ItemNeuron` has one of its own. */
export class Embedder {
  /** As a neuron's file records it. */
  readonly name: string;
  readonly input: string;
  readonly #preparation: Preparation;
  readonly #network: Network;
  #size: number;
  /** A network runs one pass at a time. */
  readonly #inTurn = inTurns();

  private constructor(preparation: Preparation, network: Network) {
    const { name, input, size }: Recipe = preparation.recipe();
    this.name = name;
    this.input = input;
    this.#size = size;
    this.#preparation = preparation;
    this.#network = network;
  }

  /** By its name, or from a folder. Each is opened once, and downloaded if need be. */
  static async open(name: string, options: PretrainedOptions = {}): Promise<Embedder> {
    checkOptions(options, ["onProgress"]);
    const opening = opened.get(checkText("the embedder", name)) ?? Embedder.#open(name, options);
    opened.set(name, opening);
    try {
      opened.set((await opening).name, opening);
      return opening;
    } catch (error) {
      opened.delete(name);
      throw error;
    }
  }

  /** The default for a first lesson with these texts, by their language. */
  static async forTexts(texts: readonly Item[], options?: PretrainedOptions): Promise<Embedder> {
    const english = await Embedder.open("english", options);
    return Embedder.open(unwrap(english.#preparation.embedderFor(textsOf(texts))), options);
  }

  static async #open(name: string, options: PretrainedOptions): Promise<Embedder> {
    const { InferenceSession } = await loadRuntime();
    const { preparation, model, weights } = await partsOf(name, options);
    const externalData = weights ? [{ path: "weights", data: weights }] : [];
    const network = await InferenceSession.create(model, { externalData, enableMemPattern: false });
    const embedder = new Embedder(preparation, network);
    const probe =
      embedder.input === "text" ? "a" : { data: new Uint8Array(4), width: 1, height: 1 };
    embedder.#size ||= (await embedder.embed([probe])).rows.length;
    return embedder;
  }

  /** Numbers in a row. */
  get size(): number {
    return this.#size;
  }

  /** A row for each item, also for one that is empty or cannot be read. */
  async embed(items: readonly Item[]): Promise<Embedded> {
    if (!Array.isArray(items)) refuse("the items", "an array", items);
    return this.#inTurn(() =>
      this.input === "text" ? this.#embedTexts(textsOf(items)) : this.#embedEach(items),
    );
  }

  /** @internal The row of what a listener has prepared. */
  async rowOf(embedding: Embedding): Promise<Float32Array> {
    return (await this.#inTurn(() => this.#run(embedding))).rows;
  }

  async #embedTexts(texts: string[]): Promise<Embedded> {
    const { rows, foreign } = await this.#run(unwrap(this.#preparation.ofTexts(texts)));
    const size = rows.length / texts.length;
    const flaws = texts.map((_, i): string | undefined =>
      rows.subarray(i * size, (i + 1) * size).some(Boolean) ? undefined : "the text is empty",
    );
    for (const place of foreign) flaws[place] = "not English";
    return { rows, flaws };
  }

  async #preparePicture(source: PictureSource): Promise<Embedding> {
    return unwrap(this.#preparation.ofPicture(...pictureParts(await decodePicture(source))));
  }

  async #embedEach(items: readonly Item[]): Promise<Embedded> {
    const audio = this.input === "audio";
    const all = new Float32Array(items.length * this.#size);
    const flaws: Embedded["flaws"] = items.map(() => undefined);
    for (const [i, source] of items.entries()) {
      try {
        if (source === null || source === undefined) throw new Unreadable("it is missing");
        const prepared = audio ? prepareSound(source) : this.#preparePicture(source);
        const { rows, silent } = await this.#run(await prepared);
        if (silent) flaws[i] = "silent";
        if (items.length === 1) return { rows, flaws };
        all.set(rows, i * this.#size);
      } catch (error) {
        if (!(error instanceof Unreadable)) throw error;
        flaws[i] = `the ${audio ? "sound" : "picture"} cannot be read: ${error.message}`;
      }
    }
    return { rows: all, flaws };
  }

  async #run(
    embedding: Embedding,
  ): Promise<{ rows: Float32Array; foreign: number[]; silent: boolean }> {
    const { Tensor } = await loadRuntime();
    const wanted = this.#network.outputNames[0] as string;
    try {
      for (let pass = 0; pass < embedding.passes(); pass++) {
        const inputs = this.#network.inputNames.map((name) => {
          const { type, data, dims } = unwrap<NetworkTensor>(embedding.tensorFor(pass, name));
          return [name, new Tensor(type, data, dims)];
        });
        const output = (await this.#network.run(Object.fromEntries(inputs), [wanted]))[wanted];
        if (output?.type !== "float32") {
          throw new Error("the network's first output must be floats of 32 bits");
        }
        unwrap(embedding.take(pass, output.dims, output.data));
      }
      return unwrap(embedding.finish(this.#size));
    } finally {
      embedding.delete();
    }
  }
}

const textsOf = (items: readonly Item[]) =>
  Array.from(items, (item, i) => checkText(`text ${i}`, item ?? ""));
