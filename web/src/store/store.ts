import { batch, computed, signal } from "@preact/signals";
import { causeOf } from "../bridge/cause";
import { type Database, isFull } from "./database";
import {
  type Change,
  forgetSteps,
  type Id,
  type KeptExample,
  type KeptProject,
  redoStep,
  undoStep,
} from "./kept";

/** Few enough that reading them never holds up the page. */
const EXAMPLES_A_READ = 100;

interface Edit<Project, Example> {
  project: Id;
  change: Change<Project>;
  /** Those that the change brings. */
  examples: Example[];
}

export interface StoreOptions<Project extends KeptProject> {
  /** The history of a project that has never been edited. */
  blank: Project["history"];
  /**
   * When storage is full, the steps for Undo then stay in the tab alone, so that deleting frees space.
   * Not for projects with examples, which would be erased with the steps that name them.
   */
  shedsSteps?: boolean;
}

const applied = <Project>(project: Project, edits: { change: Change<Project> }[]) =>
  edits.reduce((edited, { change }) => change(edited), project);

/**
 * A page's projects, as stored and with the edits that are not stored yet. An edit shows at once, and
 * waits in memory for as long as storage refuses it. Edits of several tabs add up.
 */
export class Store<Project extends KeptProject, Example extends KeptExample = never> {
  /** The newest first. Nothing until they have been read. */
  readonly projects = signal<Project[]>();
  /** Why edits are not being stored. */
  readonly failure = signal<{ full: boolean; cause: string }>();
  /** Changes whenever `examples` has gained some. */
  readonly arrivals = signal(0);
  readonly examples = new Map<Id, Example>();
  /** Those that a project names and storage does not have: it had refused them when their tab closed. */
  readonly missing = new Set<Id>();
  readonly #pending = signal<Edit<Project, Example>[]>([]);
  /** Examples that storage has refused. They wait apart, so that they stop no later edit. */
  readonly #refused = signal<Edit<Project, Example>[]>([]);
  readonly unsaved = computed(() => this.#pending.value.length + this.#refused.value.length > 0);
  /** The revision of each project that this tab's view builds on. */
  readonly #stored = new Map<Id, Project>();
  readonly #database: Database<Project, Example>;
  readonly #options: StoreOptions<Project>;
  #turn: Promise<void> = Promise.resolve();

  constructor(database: Database<Project, Example>, options: StoreOptions<Project>) {
    this.#database = database;
    this.#options = options;
    database.watch(() => this.refresh());
    void this.refresh();
  }

  /** The project may be new. Resolves once it is stored, or `failure` says why it is not. */
  edit(project: Project, change: Change<Project>, examples: Example[] = []) {
    for (const example of examples) this.examples.set(example.id, example);
    batch(() => {
      this.#show(change(this.find(project.id) ?? project));
      this.#pending.value = [...this.#pending.value, { project: project.id, change, examples }];
    });
    return this.#save();
  }

  find(id: Id) {
    return this.projects.value?.find((project) => project.id === id);
  }

  unsavedExamples() {
    return [...this.#pending.value, ...this.#refused.value].flatMap((it) => it.examples);
  }

  /** Tries again with all that storage has refused. */
  save() {
    batch(() => {
      this.#pending.value = [...this.#pending.value, ...this.#refused.value];
      this.#refused.value = [];
    });
    return this.#save();
  }

  /** Catches up with other tabs. It does so by itself whenever one has written. */
  async refresh() {
    await this.#inTurn(async () => {
      const stored = await this.#database.projects();
      const exists = ({ id }: Project) =>
        stored.some((it) => it.id === id) || this.#pendingFor(id).length > 0;
      batch(() => {
        this.projects.value = (this.projects.value ?? []).filter(exists);
        for (const project of stored) {
          if (project.revision !== this.#stored.get(project.id)?.revision) this.#adopt(project);
        }
      });
    });
    this.projects.value ??= [];
  }

  /** Reads those of the examples that are not in memory yet. */
  async load(ids: Id[]) {
    if (ids.every((id) => this.examples.has(id))) return;
    return this.#inTurn(async () => {
      const due = ids.filter((id) => !this.examples.has(id));
      while (due.length > 0) {
        const some = due.splice(0, EXAMPLES_A_READ);
        for (const [i, example] of (await this.#database.examples(some)).entries()) {
          if (example) this.examples.set(example.id, example);
          this.missing[example ? "delete" : "add"](some[i] as Id);
        }
        this.arrivals.value++;
      }
    });
  }

  /** Frees the space of deleted projects, and of all that only Undo could bring back. */
  async emptyBin() {
    const projects = this.projects.value ?? [];
    for (const project of projects) await this.#inTurn(() => this.#makeRoom(project));
    const erased = new Set(projects.filter(({ deleted }) => deleted).map(({ id }) => id));
    for (const list of [this.#pending, this.#refused]) {
      list.value = list.value.filter(({ project }) => !erased.has(project));
    }
    for (const project of projects) if (!project.deleted) void this.edit(project, forgetSteps);
    void this.save();
    await this.refresh();
  }

  /** Writes none of the examples that wait, since those may be what does not fit. */
  async #makeRoom({ id, deleted }: Project) {
    const edits = this.#pendingFor(id);
    if (!deleted && edits.some(({ change }) => change === undoStep || change === redoStep)) return;
    await this.#database.rewrite(id, (stored) => {
      if (!stored) return undefined;
      if (!deleted) return { ...forgetSteps(stored), revision: stored.revision + 1 };
      // Another tab may just have restored it.
      return applied(stored, edits).deleted ? undefined : stored;
    });
  }

  #pendingFor(id: Id) {
    return this.#pending.value.filter(({ project }) => project === id);
  }

  #save() {
    return this.#inTurn(async () => {
      const failures: unknown[] = [];
      for (const id of new Set(this.#pending.value.map(({ project }) => project))) {
        await this.#storeWhatFits(this.find(id) as Project).catch((error) => failures.push(error));
      }
      if (failures.length > 0) throw failures[0];
      if (this.#refused.value.length === 0) this.failure.value = undefined;
    });
  }

  /** If the edits cannot be stored together, each goes alone, and if need be without its examples. */
  async #storeWhatFits(project: Project) {
    const edits = this.#pendingFor(project.id);
    try {
      return await this.#store(project, edits);
    } catch (error) {
      if (this.#options.shedsSteps && isFull(error))
        return this.#store(project, edits, forgetSteps);
    }
    let failure: unknown;
    for (const edit of edits) {
      await this.#store(project, [edit]).catch(async (error: unknown) => {
        if (edit.examples.length === 0) throw error;
        await this.#store(project, [edit], undefined, []);
        this.#refused.value = [...this.#refused.value, { ...edit, change: (same) => same }];
        failure = error;
      });
    }
    if (failure) throw failure;
  }

  /** What is written is what `lighten` leaves of the result. */
  async #store(
    project: Project,
    edits: Edit<Project, Example>[],
    lighten: Change<Project> = (whole) => whole,
    examples = edits.flatMap((edit) => edit.examples),
  ) {
    const known = this.#stored.get(project.id);
    let [after, alone] = [project, true];
    const next = (stored?: Project) => {
      alone = stored?.revision === known?.revision;
      // This tab's copy of the same revision may have steps that storage had no room for.
      const before = (alone ? known : stored) ?? { ...project, history: this.#options.blank };
      after = { ...applied(before, edits), revision: before.revision + 1 };
      return lighten(after);
    };
    await this.#database.rewrite(project.id, next, examples);
    const done = new Set(edits);
    this.#pending.value = this.#pending.value.filter((edit) => !done.has(edit));
    if (alone) this.#stored.set(project.id, after);
    else this.#adopt(after);
  }

  #adopt(stored: Project) {
    this.#stored.set(stored.id, stored);
    this.#show(applied(stored, this.#pendingFor(stored.id)));
  }

  #show(project: Project) {
    const others = (this.projects.value ?? []).filter(({ id }) => id !== project.id);
    this.projects.value = [...others, project].sort((a, b) => b.created - a.created);
  }

  #inTurn(work: () => Promise<void>) {
    this.#turn = this.#turn.then(work).catch((error: unknown) => {
      const full = isFull(error);
      this.failure.value = {
        full,
        cause: full ? "The browser’s storage is full." : causeOf(error),
      };
    });
    return this.#turn;
  }
}
