import { computed, effect, signal } from "@preact/signals";
import { proxy, type Remote } from "comlink";
import * as v from "valibot";
import { Bridge, requireSimd } from "../../bridge/bridge";
import { causeOf } from "../../bridge/cause";
import { download } from "../../data/download";
import { movesOf, record, startHistory } from "../../history/history";
import { askToPersist } from "../../offline/persist";
import { Database } from "../../store/database";
import { type Id, type KeptProject, newId, redoStep, undoStep } from "../../store/kept";
import { Store } from "../../store/store";
import { plural, quoted } from "../../ui/format";
import { warnBeforeLeaving } from "../../ui/leaving";
import { offerDownload } from "../../ui/offer-download";
import { classesOf } from "./hierarchy";
import type { Parsed } from "./masks";
import type { OwnApi } from "./own.worker";
import {
  addOthers,
  BLANK,
  type Edit,
  MOST_OTHERS,
  type Painting,
  type Photo,
  photosOf,
  setExample,
} from "./painting";

type Project = KeptProject<Painting>;
interface Copy {
  id: Id;
  content: Blob;
}

const EMPTY: Project = { id: 0, created: 0, revision: 0, history: startHistory(BLANK) };
const Offers = v.array(v.object({ name: v.string(), bytes: v.number() }));

const database = new Database<Project, Copy>({
  name: "atlas-neuron-locks",
  version: 1,
  examplesOf({ present, past, future }) {
    const states = [present, ...[...past, ...future].map(({ state }) => state)];
    return new Set(states.flatMap(photosOf).map(({ id }) => id));
  },
});

/** What was parsed, with what it was parsed by. */
interface Outcome {
  painting: Painting;
  pretrained: boolean;
  parsed: Parsed[];
}

/** The visitor's painting in its store, and the machine that learns it in its worker. */
export class Studio {
  readonly store = new Store(database, { blank: EMPTY.history });
  readonly #project = computed(() => this.store.find(EMPTY.id) ?? EMPTY);
  readonly painting = computed(() => this.#project.value.history.present);
  readonly moves = computed(() => movesOf(this.#project.value.history));
  /** The size of DINOv2, if the site serves it. */
  readonly offeredBytes = signal<number>();
  readonly wantsPretrained = signal(true);
  readonly pretrained = computed(() => this.wantsPretrained.value && !!this.offeredBytes.value);
  readonly job = signal<{ what: string; done?: number }>();
  readonly problem = signal<string>();
  readonly outcome = signal<Outcome>();
  /** Whether the parses are of an earlier painting or another encoder. */
  readonly outdated = computed(() => {
    const [then, now] = [this.outcome.value, this.painting.value];
    const lesson = (it: Painting) => JSON.stringify({ ...it, others: [] });
    return (
      !!then && (then.pretrained !== this.pretrained.value || lesson(then.painting) !== lesson(now))
    );
  });
  /** Whether every picture has its parse, by the painting as it is now. */
  readonly complete = computed(() => {
    const parsed = new Set(this.outcome.value?.parsed.map(({ photo }) => photo.id));
    return !this.outdated.value && photosOf(this.painting.value).every(({ id }) => parsed.has(id));
  });
  #bridge?: Bridge<OwnApi>;

  constructor() {
    effect(() => void this.store.load(photosOf(this.painting.value).map(({ id }) => id)));
    warnBeforeLeaving(() => this.store.unsaved.value);
    void this.#findOffer();
  }

  /** Nothing until it has been read from storage. */
  copyOf({ id }: Photo) {
    void this.store.arrivals.value;
    return this.store.examples.get(id)?.content;
  }

  edit(what: string, edit: Edit, copies: Copy[] = []) {
    askToPersist();
    const change = (project: Project) => ({
      ...project,
      history: record(project.history, what, edit(project.history.present)),
    });
    void this.store.edit(this.#project.value, change, copies);
  }

  undo = () => void this.store.edit(this.#project.value, undoStep);
  redo = () => void this.store.edit(this.#project.value, redoStep);

  chooseExample(file: File) {
    return this.#run("Opening the picture", async () => {
      const [photos, copies] = await this.#open([file]);
      if (photos[0]) this.edit(`Chose ${quoted(file.name)}.`, setExample(photos[0]), copies);
    });
  }

  addOthers(files: File[]) {
    return this.#run("Opening the pictures", async () => {
      const room = MOST_OTHERS - this.painting.value.others.length;
      if (files.length > room) this.#complain(`There is room for ${MOST_OTHERS} other pictures.`);
      const [photos, copies] = await this.#open(files.slice(0, room));
      if (photos.length === 0) return;
      this.edit(`Added ${plural(photos.length, "picture")}.`, addOthers(photos), copies);
    });
  }

  /** For a visitor who has no picture at hand. */
  useDrawnFaces() {
    return this.#run("Drawing faces", async () => {
      const draw = async (seed: number) =>
        new File([await this.#ask((api) => api.drawnFace(seed))], `face ${seed}.png`);
      const [[example, ...others], copies] = await this.#open(
        await Promise.all([0, 1, 2].map(draw)),
      );
      if (!example) return;
      this.edit("Chose drawn faces.", (it) => addOthers(others)(setExample(example)(it)), copies);
    });
  }

  parse() {
    const [painting, pretrained] = [this.painting.value, this.pretrained.value];
    const photos = photosOf(painting);
    return this.#run("Learning your picture", async () => {
      await this.#learn(painting, pretrained);
      const parsed: Parsed[] = [];
      for (const photo of photos) {
        this.job.value = { what: "Parsing", done: parsed.length / photos.length };
        const copy = await this.#loaded(photo);
        parsed.push({ photo, levels: await this.#ask((api) => api.parse(copy)) });
        this.outcome.value = { painting, pretrained, parsed: [...parsed] };
      }
    });
  }

  downloadMasks({ painting, parsed }: Outcome) {
    const shown = new Set(photosOf(this.painting.value).map(({ id }) => id));
    const wanted = parsed.filter(({ photo }) => shown.has(photo.id));
    return this.#run("Drawing the masks", async () => {
      const zip = await this.#ask((api) => api.zipOfMasks(wanted, classesOf(painting)));
      offerDownload(zip, "masks.zip");
    });
  }

  /** Ending the worker is the one way to stop a download or a network. */
  stop() {
    this.#bridge?.close();
    this.#bridge = undefined;
  }

  async #learn(painting: Painting, pretrained: boolean) {
    const learning = { what: "Learning your picture" };
    const copy = await this.#loaded(painting.example as Photo);
    const onProgress = proxy((loaded: number, total: number) => {
      if (!this.job.value) return;
      this.job.value = loaded < total ? { what: "Downloading", done: loaded / total } : learning;
    });
    await this.#ask((api) => api.start(painting, copy, pretrained, onProgress));
    for (let done = 0; done < 1; this.job.value = { ...learning, done }) {
      const { step, steps } = await this.#ask((api) => api.train());
      done = step / steps;
    }
  }

  async #loaded(photo: Photo) {
    await this.store.load([photo.id]);
    const copy = this.copyOf(photo);
    if (!copy) throw new Error(`the browser has not kept ${quoted(photo.name)}: add it again`);
    return copy;
  }

  /** Those of the files that can be opened. */
  async #open(files: File[]): Promise<[Photo[], Copy[]]> {
    const [photos, copies]: [Photo[], Copy[]] = [[], []];
    for (const file of files) {
      try {
        const { content, ...size } = await this.#ask((api) => api.keep(file));
        const id = newId();
        photos.push({ id, name: file.name, ...size });
        copies.push({ id, content });
      } catch (error) {
        if (!this.#bridge) throw error;
        this.#complain(`${quoted(file.name)} was not opened. ${causeOf(error)}`);
      }
    }
    return [photos, copies];
  }

  #complain(sentence: string) {
    this.problem.value = `${this.problem.value ?? ""} ${sentence}`.trim();
  }

  async #run(what: string, work: () => Promise<void>) {
    if (this.job.value) return;
    this.job.value = { what };
    this.problem.value = undefined;
    try {
      this.#bridge ??= new Bridge(
        new Worker(new URL("./own.worker.ts", import.meta.url), { type: "module" }),
      );
      await requireSimd();
      await work();
    } catch (error) {
      // Without a bridge the visitor has stopped it.
      if (this.#bridge) this.#complain(causeOf(error));
      // A worker that has failed may be past use.
      this.stop();
    }
    this.job.value = undefined;
    // On a first start, the models reach the site a little after the page.
    if (!this.offeredBytes.value) void this.#findOffer();
  }

  #ask<Result>(use: (api: Remote<OwnApi>) => Promise<Result>) {
    return this.#bridge?.call(use) ?? Promise.reject(new Error("it was stopped"));
  }

  async #findOffer() {
    const read = async (response: Response) => v.parse(Offers, await response.json());
    const list = new URL("../teach/models/embedders.json", location.href);
    const offers = await download(list, read).catch(() => []);
    this.offeredBytes.value = offers.find(({ name }) => name === "dinov2")?.bytes;
  }
}
