import { computed, signal } from "@preact/signals";
import type { PrototypeMap } from "atlas-neuron";
import { type Remote, transfer } from "comlink";
import { Bridge, requireSimd } from "../bridge/bridge";
import { causeOf } from "../bridge/cause";
import { type History, movesOf, record, redo, startHistory, undo } from "../history/history";
import { plural, quoted } from "../ui/format";
import { withoutSvg } from "../ui/svg";
import type { Photo, PhotosApi } from "./photos.worker";

type Api = Remote<PhotosApi>;
type Picture = File | ImageBitmap;

interface Shelf {
  classes: string[];
  photos: Photo[];
}

const look = async (api: Api, picture: Picture) =>
  api.look(picture instanceof File ? await withoutSvg(picture) : transfer(picture, [picture]));

const including = (classes: string[], label: string) => [...new Set([...classes, label])];

/** The visitor's photos, and the neuron that learns them. Neither outlives the tab. */
export class Album {
  readonly #history = signal(startHistory<Shelf>({ classes: [], photos: [] }));
  readonly map = signal<PrototypeMap>();
  readonly failure = signal<string>();
  readonly problem = signal<string>();
  readonly classes = computed(() => this.#history.value.present.classes);
  readonly photos = computed(() => this.#history.value.present.photos);
  readonly moves = computed(() => movesOf(this.#history.value));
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
    return this.#move((history) => {
      const { classes, photos } = history.present;
      if (classes.includes(label)) return history;
      return record(history, `Added ${quoted(label)}.`, { classes: [...classes, label], photos });
    });
  }

  teach(label: string, picture: Picture) {
    this.problem.value = undefined;
    const done: Promise<unknown> = this.#inTurn(picture, async (api) => {
      const photo = { label, image: await look(api, picture) };
      await api.teach(photo);
      this.#history.value = record(this.#history.value, `Added a photo of ${quoted(label)}.`, {
        // The class may have been forgotten while the visitor was choosing the file.
        classes: including(this.classes.value, label),
        photos: [...this.photos.value, photo],
      });
      // An answer after a lesson solves the covariance anew, so only the last of many gets one.
      if (this.#queue === done) await this.#name(api);
    });
    return done;
  }

  forget(label: string) {
    return this.#move((history) => {
      const { classes, photos } = history.present;
      if (!classes.includes(label)) return history;
      const kept = photos.filter((photo) => photo.label !== label);
      const what = `Forgot ${quoted(label)}, with ${plural(photos.length - kept.length, "photo")}.`;
      return record(history, what, { classes: classes.filter((it) => it !== label), photos: kept });
    });
  }

  undo() {
    return this.#move(undo);
  }

  redo() {
    return this.#move(redo);
  }

  show(picture: Picture) {
    if (picture instanceof File) this.problem.value = undefined;
    return this.#inTurn(picture, async (api) => this.#name(api, await look(api, picture)));
  }

  save() {
    return this.#inTurn(undefined, (api) => api.save());
  }

  /** Takes a step in the history, and brings the neuron along. */
  #move(step: (history: History<Shelf>) => History<Shelf>) {
    return this.#inTurn(undefined, async (api) => {
      const next = step(this.#history.value);
      if (next.present.photos !== this.photos.value) await api.keepOnly(next.present.photos);
      this.#history.value = next;
      await this.#name(api);
    });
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
