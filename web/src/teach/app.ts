import { signal } from "@preact/signals";
import { readSound } from "atlas-neuron";
import { proxy } from "comlink";
import { causeOf } from "../bridge/cause";
import { Store } from "../store/store";
import { count, plural } from "../ui/format";
import { withoutSvg } from "../ui/svg";
import type { Failure, Found, Gathered, Offered, Receiver, Survey } from "./files/gather";
import { baseName, foldersOf } from "./files/paths";
import type { ChooseLayout, Preview } from "./files/sentences";
import type { Layout } from "./files/table";
import { withFiles } from "./files/with-files";
import { Importer } from "./importer";
import { Copies } from "./project/copies";
import { add, set, startWith } from "./project/edits";
import {
  type Class,
  type Example,
  type Id,
  type Kind,
  LONGEST_NAME,
  MOST_CLASSES,
  MOST_EXAMPLES,
  NO_LESSONS,
  NOUNS,
  newId,
  newProject,
  type Project,
  sizeOf,
} from "./project/project";
import { database } from "./project/storage";

export interface Problem {
  what: string;
  failures?: Failure[];
  /** It is then a question, and no fault. */
  offer?: { label: string; act: () => void };
}

export interface ColumnQuestion {
  preview: Preview;
  withClasses: boolean;
  /** With nothing to cancel. */
  reply: (layout?: Layout) => void;
}

interface Reading {
  what: string;
  /** Without one, the files decide it. */
  kind?: Kind;
  withClasses: boolean;
  /** How many examples are done, unless that is all that were handed over. */
  done?: () => number;
}

/** Returns why the job must stop, if it must. `going` turns false when the visitor stops it. */
type Take = (found: Found[], survey: Survey, going: () => boolean) => Promise<string | undefined>;

export interface Job {
  what: string;
  /** From 0 to 1, if it can be told. */
  done?: number;
  stop?: () => void;
}

const TITLES: Record<Kind, string> = {
  photos: "My photos",
  sounds: "My sounds",
  sentences: "My sentences",
  drawings: "My drawings",
};

export const addressOf = ({ id }: Project) => `#project=${id}`;
export const PILE = "&pile";

/** What all projects share: the stored projects, the work on files, and the messages to the visitor. */
export class App {
  readonly projectStore = new Store(database, { blank: NO_LESSONS });
  readonly problems = signal<Problem[]>([]);
  readonly jobs = signal<Job[]>([]);
  readonly questions = signal<ColumnQuestion[]>([]);

  report(problem: Problem) {
    const others = this.problems.value.filter(
      ({ what, failures }) => failures || what !== problem.what,
    );
    this.problems.value = [...others, problem];
  }

  /** For `catch`. */
  failing(what: string) {
    return (error: unknown) => this.report({ what: `${what} ${causeOf(error)}` });
  }

  /** Shows the work while it lasts, and reports its failure. */
  async run(
    what: string,
    failed: string,
    work: (show: (progress: Partial<Job>) => void) => Promise<void>,
  ) {
    let job: Job = { what };
    this.jobs.value = [...this.jobs.value, job];
    const show = (progress: Partial<Job>) => {
      const old = job;
      job = { ...job, ...progress };
      this.jobs.value = this.jobs.value.map((it) => (it === old ? job : it));
    };
    await work(show).catch(this.failing(failed));
    this.jobs.value = this.jobs.value.filter((it) => it !== job);
  }

  #askForLayout(preview: Preview, withClasses: boolean) {
    return new Promise<Layout | undefined>((resolve) => {
      const reply = (layout?: Layout) => {
        this.questions.value = this.questions.value.filter((it) => it.preview !== preview);
        resolve(layout);
      };
      this.questions.value = [...this.questions.value, { preview, withClasses, reply }];
    });
  }

  /** Hands over the files' examples batch by batch. A job that stops says how far it got. */
  async gather(reading: Reading, offered: Offered[] | Promise<Offered[]>, take: Take) {
    const { what, kind, withClasses, done } = reading;
    let gathered: Gathered | undefined;
    await this.run(what, "The files could not be read.", async (show) => {
      let [pressed, handed, anything] = [false, 0, false];
      let stop: { why: string; noun: string } | undefined;
      show({
        stop: () => {
          pressed = true;
        },
      });
      const drawn: Offered[] = [];
      for (const { path, file } of await offered) {
        // One that cannot be drawn fails later, in its place among the others.
        drawn.push({ path, file: await withoutSvg(file as File).catch(() => file) });
      }
      const receive: Receiver = async (found, share, survey) => {
        const why = pressed ? "" : await take(found, survey, () => !pressed).catch(causeOf);
        if (why === undefined) handed += found.filter(({ example }) => example).length;
        if (why !== undefined || pressed) stop = { why: why ?? "", noun: NOUNS[survey.kind] };
        anything ||= found.length > 0 || !!survey.saved;
        show({ done: share });
        return !stop;
      };
      const choose: ChooseLayout = (preview) => this.#askForLayout(preview, withClasses);
      gathered = await withFiles((api) =>
        api.gather(drawn, kind, proxy(choose), proxy(receive), proxy(readSound)),
      );
      const failures = gathered?.failures ?? [];
      if (stop) {
        const far = plural(done?.() ?? handed, stop.noun);
        this.report({ what: `${what} stopped after ${far}. ${stop.why || "That much is kept."}` });
      }
      if (failures.length > 0) {
        const which = failures.length === 1 ? "One file" : `${count(failures.length)} files`;
        this.report({ what: `${which} could not be read.`, failures });
      } else if (gathered && !stop && !anything) {
        this.report({ what: "There was no example in that." });
      }
    });
    return gathered;
  }

  /** For finding what the project's classes hold already. */
  async taughtCopies(project: Project, andPile = false) {
    const { classes, pile } = project.history.present;
    const ids = [
      ...classes.flatMap(({ examples }) => examples),
      ...((andPile && pile?.items) || []),
    ];
    await this.projectStore.load(ids);
    return new Copies(ids.flatMap((id) => this.projectStore.examples.get(id) ?? []));
  }

  /** Adds examples to the classes of their labels. If that would pass a limit, it says so instead. */
  add(
    project: Project,
    found: { example: Example; label: string }[],
    batch: Id,
    emptyClasses: string[] = [],
  ): string | undefined {
    const { classes } = (this.projectStore.find(project.id) ?? project).history.present;
    const names = new Set([...emptyClasses, ...found.map(({ label }) => label)]);
    const groups = Array.from(
      names,
      (name): Class => ({
        id: classes.find((it) => it.name === name)?.id ?? newId(),
        name,
        examples: found.filter(({ label }) => label === name).map(({ example }) => example.id),
      }),
    );
    const tooMany = new Set([...classes.map(({ name }) => name), ...names]).size > MOST_CLASSES;
    if (tooMany || sizeOf(classes) + found.length > MOST_EXAMPLES) {
      const most = `${MOST_CLASSES} classes and ${count(MOST_EXAMPLES)} examples`;
      return `A project holds at most ${most}.`;
    }
    const examples = found.map(({ example }) => example);
    this.projectStore.edit(project, add(groups, batch), examples);
    return undefined;
  }

  create(kind: Kind, wanted = TITLES[kind], saved?: Survey["saved"]): Project {
    const taken = (name: string) =>
      this.projectStore.projects.value?.some((it) => it.name === name);
    let name = wanted;
    for (let n = 2; taken(name); n++) name = `${wanted.slice(0, LONGEST_NAME - 10)} ${n}`;
    const project = newProject(kind, name);
    this.projectStore.edit(project, set(saved ? { familiarShare: saved.familiarShare } : {}));
    if (saved?.model) {
      const { model, familiarShare, precision } = saved;
      const embedder = kind === "drawings" ? undefined : model;
      this.projectStore.edit(project, startWith({ embedder, familiarShare, precision }));
    }
    location.hash = addressOf(project);
    return project;
  }

  /** A saved project, or any zip, folder or CSV, as a new project. Without classes, it is a pile. */
  async open(offered: Offered[] | Promise<Offered[]>) {
    let opened: { project: Project; importer: Importer } | undefined;
    const reading = { what: "Opening the project", withClasses: true };
    const gathered = await this.gather(reading, offered, async (found, { kind, saved }) => {
      if (found.length === 0 && !saved) return undefined;
      const emptyClasses = opened ? [] : saved?.classes.map(({ name }) => name);
      if (!opened) {
        const { path = "" } = (await offered)[0] ?? {};
        const title = foldersOf(path)[0] ?? baseName(path).replace(/\.\w+$/, "");
        const name = saved?.name ?? (title.slice(0, LONGEST_NAME) || undefined);
        const project = this.create(kind, name, saved);
        opened = { project, importer: new Importer(this, project) };
      }
      return opened.importer.take(found, { keepsCopies: !!saved, emptyClasses });
    });
    if (!opened) return;
    const { project, importer } = opened;
    if (gathered?.saved) importer.restore(gathered.saved);
    if (gathered && !gathered.saved?.pile && !importer.labelled && importer.unlabelled.length > 1) {
      await importer.pileUp(gathered);
    }
    importer.report();
    if (location.hash === addressOf(project) && !importer.labelled) this.showPile(project);
  }

  /** If the project has one. */
  showPile(project: Project) {
    const pile = this.projectStore.find(project.id)?.history.present.pile;
    if (pile) location.hash = addressOf(project) + PILE;
  }
}
