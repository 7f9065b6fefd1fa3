import {
  generateFace,
  type Level,
  PerceptionMachine,
  type PretrainedMachine,
} from "atlas-neuron/locks";
import { serve } from "../../bridge/serve";
import { copyToKeep, LONGEST_SIDE } from "../../teach/files/pictures";
import { type OnProgress, withRuntime } from "../../teach/learning/runtime";
import { decode } from "../../ui/decode";
import { imageOf } from "../image";
import { labelsOf, newPen } from "./brush";
import { type Class, classesOf, hierarchyOf } from "./hierarchy";
import { zipOfMasks } from "./masks";
import { MOST_OTHERS, type Painting } from "./painting";

/** This script is in locks/assets/, and the site keeps its models with the teaching page. */
const MODELS = new URL("../../teach/models/", location.href).href;
/** Twice the default, since the masks are looked at closely. */
const SIDE = 192;
const STEPS_A_CALL = 40;

let machine: PerceptionMachine | PretrainedMachine | undefined;
let classes: Class[][] = [];
let hasRuntime = false;
/** With it, only a picture's first parse takes seconds. Each picture has two entries. */
const cache = new Map<string, Float32Array>();

function current() {
  if (!machine) throw new Error("there is no machine yet");
  return machine;
}

const bytesOf = (colour = "#000000") =>
  [1, 3, 5].map((at) => Number.parseInt(colour.slice(at, at + 2), 16)) as [number, number, number];

const api = {
  async keep(file: Blob) {
    const content = await copyToKeep(file);
    const whole = await createImageBitmap(file);
    const { width, height } = whole;
    whole.close();
    return { content, width, height };
  },
  async drawnFace(seed: number) {
    const image = imageOf((await generateFace(seed)).picture);
    const pen = newPen(image.width, image.height);
    pen.putImageData(image, 0, 0);
    return pen.canvas.convertToBlob();
  },
  /** Makes a machine for the painting, which has yet to `train`. */
  async start(painting: Painting, photo: Blob, pretrained: boolean, onProgress: OnProgress) {
    const picture = await decode(photo, LONGEST_SIDE);
    const example = { picture, segmentation: labelsOf(painting, picture.width, picture.height) };
    const hierarchy = hierarchyOf(painting);
    if (cache.size > 3 * MOST_OTHERS) cache.clear();
    const options = { hierarchy, embedder: "dinov2", side: SIDE, cache, onProgress } as const;
    const create = () => PerceptionMachine.create(example, options);
    machine?.dispose();
    if (!pretrained) machine = await PerceptionMachine.create(example, { hierarchy });
    else machine = await (hasRuntime ? create() : withRuntime(create, onProgress, MODELS));
    hasRuntime ||= pretrained;
    classes = classesOf(painting);
  },
  train: () => current().train(STEPS_A_CALL),
  /** In the painting's colours. */
  async parse(photo: Blob): Promise<Level[]> {
    const { levels } = await current().parse(await decode(photo, LONGEST_SIDE));
    return levels.slice(0, classes.length).map((level, below) => ({
      ...level,
      classes: level.classes.map(({ name }) => ({
        name,
        colour: bytesOf(classes[below]?.find((own) => own.name === name)?.colour),
      })),
    }));
  },
  zipOfMasks,
};

export type OwnApi = typeof api;

serve(api);
