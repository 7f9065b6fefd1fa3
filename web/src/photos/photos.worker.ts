import { Neuron, rowFromImage } from "atlas-neuron";
import { serve } from "../bridge/serve";
import { decode } from "../ui/decode";

export interface Photo {
  label: string;
  /** As the neuron sees it. */
  image: Float32Array;
}

let neuron: Neuron;

const teachOn = (pupil: Neuron, { image, label }: Photo) =>
  pupil.learn(image, [label], { page: 0 });

const api = {
  async load() {
    neuron = await Neuron.forPhotographs();
    return neuron.prototypes();
  },
  async look(picture: Blob | ImageBitmap) {
    const pixels = await decode(picture, 512);
    if (picture instanceof ImageBitmap) picture.close();
    return rowFromImage(pixels, neuron.inputSize);
  },
  teach(photo: Photo) {
    teachOn(neuron, photo);
  },
  /** The shared covariance cannot forget, so the photos that stay are learned anew. */
  keepOnly(photos: Photo[]) {
    const fresh = neuron.blank();
    for (const photo of photos) teachOn(fresh, photo);
    neuron.dispose();
    neuron = fresh;
  },
  /** With one class there is nothing to tell apart. */
  name: (image: Float32Array) => (neuron.labels.length > 1 ? neuron.classify(image)[0] : undefined),
  save: () => neuron.save(),
};

export type PhotosApi = typeof api;

serve(api);
