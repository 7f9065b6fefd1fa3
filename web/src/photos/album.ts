import { signal } from "@preact/signals";
import type { PrototypeMap } from "atlas-neuron";
import { type Remote, transfer } from "comlink";
import { Bridge, requireSimd } from "../bridge/bridge";
import { causeOf } from "../bridge/cause";
import type { Photo, PhotosApi } from "./photos.worker";

type Api = Remote<PhotosApi>;
type Picture = File | ImageBitmap;

const look = (api: Api, picture: Picture) =>
  api.look(picture instanceof File ? picture : transfer(picture, [picture]));

/** The visitor's photos, and the neuron that learns them. Neither outlives the tab. */
export class Album {
  readonly map = signal<PrototypeMap>();
  readonly failure = signal<string>();
  readonly problem = signal<string>();
  readonly classes = signal<string[]>([]);
  readonly photos = signal<Photo[]>([]);
  readonly shown = signal<{ image: Float32Array; label?: string }>();
  #bridge?: Bridge<PhotosApi>;
  #started = false;
  #queue: Promise<unknown> = Promise.resolve();

  async load() {
    if (this.#started) return;
    this.#started = true;
    this.failure.value = undefined;
    try {
      await requireSimd();
      this.#bridge = new Bridge(
        new Worker(new URL("./photos.worker.ts", import.meta.url), { type: "module" }),
      );
      this.map.value = await this.#bridge.call((api) => api.load());
    } catch (error) {
      this.#bridge?.close();
      this.#started = false;
      this.failure.value = causeOf(error);
    }
  }

  addClass(label: string) {
    this.classes.value = [...new Set([...this.classes.value, label])];
  }

  teach(label: string, picture: Picture) {
    this.problem.value = undefined;
    const done: Promise<unknown> = this.#inTurn(picture, async (api) => {
      const photo = { label, image: await look(api, picture) };
      await api.teach(photo);
      this.photos.value = [...this.photos.value, photo];
      // An answer after a lesson solves the covariance anew, so only the last of many gets one.
      if (this.#queue === done) await this.#name(api);
    });
    return done;
  }

  forget(label: string) {
    return this.#inTurn(undefined, async (api) => {
      const kept = this.photos.value.filter((photo) => photo.label !== label);
      await api.keepOnly(kept);
      this.photos.value = kept;
      this.classes.value = this.classes.value.filter((each) => each !== label);
      await this.#name(api);
    });
  }

  show(picture: Picture) {
    if (picture instanceof File) this.problem.value = undefined;
    return this.#inTurn(picture, async (api) => this.#name(api, await look(api, picture)));
  }

  save() {
    return this.#inTurn(undefined, (api) => api.save());
  }

  async #name(api: Api, image = this.shown.value?.image) {
    if (image) this.shown.value = { image, label: await api.name(image) };
  }

  #inTurn<Result>(about: Picture | undefined, work: (api: Api) => Promise<Result>) {
    const done = this.#queue
      .then(() => this.#bridge?.call(work))
      .catch((error: unknown) => {
        const what = about instanceof File ? `${about.name} could not be read. ` : "";
        this.problem.value = what + causeOf(error);
        return undefined;
      });
    this.#queue = done;
    return done;
  }
}
