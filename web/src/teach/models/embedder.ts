import { digitFromImage, digitFromStrokes, type Stroke } from "atlas-neuron";
import type { Tensor } from "onnxruntime-web/wasm";
import { decode } from "../../ui/decode";
import { LONGEST_SIDE } from "../files/pictures";
import type { Content, Kind } from "../project/project";
import { timed } from "../timed";
import { type Bytes, FILES, type OnProgress, withFiles } from "./files";

/** Turns an example into the neuron's row. */
export interface Embedder {
  /** The model and how its input is prepared, as the `.atlas` file records them. */
  name: string;
  /** Numbers in a row. */
  size: number;
  embed(content: Content): Promise<Float32Array>;
}

async function openModel(wasmBinary?: Bytes, model?: Bytes) {
  const { env, InferenceSession, Tensor } = await import("onnxruntime-web/wasm");
  // More threads would need headers that a static host does not send.
  Object.assign(env.wasm, { wasmBinary, numThreads: 1 });
  const session = await InferenceSession.create(model as Bytes).catch(() => {
    throw new Error("the model arrived damaged, or this device has too little memory for it");
  });
  const name = session.outputNames[0] as string;
  const run = async (inputs: Record<string, Tensor>) =>
    (await timed("model", () => session.run(inputs)))[name]?.data as Float32Array;
  return { name, run, Tensor };
}

async function forPhotos([runtime, model]: Bytes[]): Promise<Embedder> {
  const { name, run, Tensor } = await openModel(runtime, model);
  async function embed(picture: Content) {
    const { data, height, width } = await decode(picture as Blob, LONGEST_SIDE);
    return run({ pixels: new Tensor("uint8", data, [height, width, 4]) });
  }
  return { name, size: 768, embed };
}

async function forSentences([runtime, model, vocabulary]: Bytes[]): Promise<Embedder> {
  const { Tokenizer } = await import("@huggingface/tokenizers");
  const tokenizer = new Tokenizer(await new Response(vocabulary).json(), {});
  const { name, run, Tensor } = await openModel(runtime, model);
  function embed(sentence: Content) {
    const { ids } = tokenizer.encode(sentence as string);
    return run({ tokens: new Tensor("int64", ids, [1, ids.length]) });
  }
  return { name, size: 384, embed };
}

const forDrawings: Embedder = {
  name: "digitFromStrokes",
  size: 28 * 28,
  embed: async (drawing) =>
    drawing instanceof Blob
      ? digitFromImage(await decode(drawing, LONGEST_SIDE))
      : digitFromStrokes(drawing as Stroke[]),
};

export async function openEmbedder(kind: Kind, onProgress: OnProgress): Promise<Embedder> {
  const { runtime, photos, sentences, tokenizer } = FILES;
  if (kind === "drawings") return forDrawings;
  return kind === "photos"
    ? withFiles([runtime, photos], forPhotos, onProgress)
    : withFiles([runtime, sentences, tokenizer], forSentences, onProgress);
}
