import { signal } from "@preact/signals";
import { proxy, type Remote } from "comlink";
import { Bridge } from "../bridge/bridge";
import { causeOf } from "../bridge/cause";
import { count } from "../ui/format";
import { withoutSvg } from "../ui/svg";
import type { FilesApi } from "./files/files.worker";
import type { Failure, Found, Offered, Receiver, Survey } from "./files/gather";
import { baseName, foldersOf } from "./files/paths";
import { add, set, startWith } from "./project/edits";
import {
  type Class,
  type Id,
  type Kind,
  LONGEST_NAME,
  MOST_CLASSES,
  MOST_EXAMPLES,
  newId,
  newProject,
  type Project,
  sizeOf,
} from "./project/project";
import { ProjectStore } from "./project/project-store";

export interface Problem {
  what: string;
  failures?: Failure[];
}

export interface Job {
  what: string;
  /** From 0 to 1, if it can be told. */
  done?: number;
  stop?: () => void;
}

const TITLES: Record<Kind, string> = {
  photos: "My photos",
  sentences: "My sentences",
  drawings: "My drawings",
};

export const addressOf = ({ id }: Project) => `#project=${id}`;

/** What all projects share: the stored projects, the work on files, and the messages to the visitor. */
export class App {
  readonly projectStore = new ProjectStore();
  readonly problems = signal<Problem[]>([]);
  readonly jobs = signal<Job[]>([]);
  #files?: Bridge<FilesApi>;

  report(problem: Problem) {
    const others = this.problems.value.filter(
      ({ what, failures }) => failures || what !== problem.what,
    );
    this.problems.value = [...others, problem];
  }

  files<Result>(use: (api: Remote<FilesApi>) => Promise<Result>) {
    this.#files ??= new Bridge(
      new Worker(new URL("./files/files.worker.ts", import.meta.url), { type: "module" }),
    );
    return this.#files.call(use);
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
    await work(show).catch((error: unknown) =>
      this.report({ what: `${failed} ${causeOf(error)}` }),
    );
    this.jobs.value = this.jobs.value.filter((it) => it !== job);
  }

  /** Hands over the files' examples batch by batch. False if the visitor or `receive` has stopped it. */
  async gather(
    what: string,
    offered: Offered[] | Promise<Offered[]>,
    kind: Kind | undefined,
    receive: Receiver,
  ) {
    let [going, finished, total] = [true, false, 0];
    await this.run(what, "The files could not be read.", async (show) => {
      show({
        stop: () => {
          going = false;
        },
      });
      const failures: Failure[] = [];
      const drawn: Offered[] = [];
      for (const { path, file } of await offered) {
        await withoutSvg(file as File).then(
          (picture) => drawn.push({ path, file: picture }),
          (error: unknown) => failures.push({ path, cause: causeOf(error) }),
        );
      }
      const take: Receiver = async (found, filesRead, survey) => {
        going &&= await receive(found, filesRead, survey);
        total += found.length + Number(!!survey.saved);
        if (survey.files > 1) show({ done: filesRead / survey.files });
        return going;
      };
      failures.push(...(await this.files((api) => api.gather(drawn, kind, proxy(take)))));
      if (failures.length > 0) {
        const which = failures.length === 1 ? "One file" : `${count(failures.length)} files`;
        this.report({ what: `${which} could not be read.`, failures });
      } else if (going && total === 0) this.report({ what: "There was no example in that." });
      finished = going;
    });
    return finished;
  }

  /** Adds examples to the classes of their labels, unless that would pass a limit. */
  teach(
    project: Project,
    found: (Found & { label: string })[],
    batch: Id,
    emptyClasses: string[] = [],
  ): boolean {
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
      this.report({ what: `A project holds at most ${most}, so the rest was not added.` });
      return false;
    }
    this.projectStore.edit(
      project,
      add(groups, batch),
      found.map(({ example }) => example),
    );
    return true;
  }

  /** Tells of examples for which neither a folder nor a row named a class. */
  reportUnlabelled(found: Found[]) {
    if (found.length === 0) return;
    const which = found.length === 1 ? "One example has" : `${count(found.length)} examples have`;
    const how =
      "Add them to one, or bring a folder for each class, or a CSV with the columns “text” and “label”.";
    this.report({ what: `${which} no class. ${how}` });
  }

  create(kind: Kind, wanted = TITLES[kind], saved?: Survey["saved"]): Project {
    const taken = (name: string) =>
      this.projectStore.projects.value?.some((it) => it.name === name);
    let name = wanted;
    for (let n = 2; taken(name); n++) name = `${wanted.slice(0, LONGEST_NAME - 10)} ${n}`;
    const project = newProject(kind, name);
    this.projectStore.edit(project, set(saved ? { familiarShare: saved.familiarShare } : {}));
    if (saved?.model && kind !== "drawings") {
      this.projectStore.edit(project, startWith({ embedder: saved.model }));
    }
    location.hash = addressOf(project);
    return project;
  }

  /** A saved project, or any zip, folder or CSV of classes, as a new project. */
  async open(offered: Offered[] | Promise<Offered[]>) {
    let project: Project | undefined;
    const [batch, unlabelled] = [newId(), [] as Found[]];
    const receive = async (found: Found[], _: number, { kind, saved }: Survey) => {
      const labelled = splitLabelled(found, unlabelled);
      if (labelled.length === 0 && !saved) return true;
      const { path = "" } = (await offered)[0] ?? {};
      const title = (foldersOf(path)[0] ?? baseName(path).replace(/\.\w+$/, "")).slice(
        0,
        LONGEST_NAME,
      );
      const classes = project ? [] : saved?.classes.map(({ name }) => name);
      project ??= this.create(kind, saved?.name ?? (title || undefined), saved);
      return this.teach(project, labelled, batch, classes);
    };
    await this.gather("Opening the project", offered, undefined, receive);
    this.reportUnlabelled(unlabelled);
  }
}

/** Returns those with a class, and adds the others to `unlabelled`. */
export function splitLabelled(found: Found[], unlabelled: Found[]) {
  unlabelled.push(...found.filter(({ label }) => label === undefined));
  return found.filter((it): it is Required<Found> => it.label !== undefined);
}
