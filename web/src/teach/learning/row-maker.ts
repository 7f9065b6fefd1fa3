import { digitFromImage, digitFromStrokes, Embedder, type Stroke } from "atlas-neuron";
import { DownloadError } from "../../data/download";
import { decode } from "../../ui/decode";
import { LONGEST_SIDE } from "../files/pictures";
import { clipOf, isSound } from "../files/wav";
import { type Content, DRAWING_TAG } from "../project/project";
import { timed } from "../timed";
import { type OnProgress, withRuntime } from "./runtime";

/** What turns examples into the neuron's rows: one of the package's embedders, or the like for drawings. */
export type RowMaker = Pick<Embedder, "name" | "size" | "embed">;

const PROGRESS_STEPS = 50;
const MISSING =
  "This site has no model for it yet. Whoever runs the site gets the models with " +
  "./scripts/models, which takes about a minute. Drawings need none.";

const rowOfDrawing = async (drawing: Content) =>
  drawing instanceof Blob
    ? digitFromImage(await decode(drawing, LONGEST_SIDE))
    : digitFromStrokes(drawing as Stroke[]);

const forDrawings: RowMaker = {
  name: DRAWING_TAG,
  size: 28 * 28,
  async embed(drawings) {
    const rows = new Float32Array(drawings.length * this.size);
    const flaws = drawings.map((drawing, i) =>
      rowOfDrawing(drawing as Content).then(
        (row) => void rows.set(row, i * this.size),
        (error: Error) => error.message,
      ),
    );
    return { rows, flaws: await Promise.all(flaws) };
  },
};

/** The package's messages name addresses and calls, which mean nothing to a visitor. */
function inPlainWords(error: unknown): never {
  const { message = "", cause } = error as Partial<Error>;
  if (cause instanceof DownloadError) throw cause;
  if (message.startsWith("the WebAssembly module")) throw error;
  if (message.endsWith("HTTP 404")) throw new Error(MISSING);
  if (cause instanceof Error && cause.message.includes("HTTP")) throw cause;
  throw new Error("the model arrived damaged, or this device has too little memory for it");
}

/** A download comes in thousands of pieces, and the page need not hear of each. */
function inSteps(onProgress: OnProgress): OnProgress {
  let shown = 0;
  return (loaded, total) => {
    const step = Math.floor((PROGRESS_STEPS * loaded) / total);
    if (step !== shown) onProgress(loaded, total);
    shown = step;
  };
}

export async function openRowMaker(name: string, show: OnProgress): Promise<RowMaker> {
  if (name === DRAWING_TAG) return forDrawings;
  const onProgress = inSteps(show);
  const open = () => Embedder.open(name, { onProgress }).catch(inPlainWords);
  const embedder = await withRuntime(open, onProgress);
  return {
    name,
    size: embedder.size,
    async embed(contents) {
      const items = await Promise.all(contents.map((it) => (isSound(it) ? clipOf(it) : it)));
      return timed("model", () => embedder.embed(items));
    },
  };
}
