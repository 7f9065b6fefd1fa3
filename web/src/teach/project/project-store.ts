import { batch, computed, signal } from "@preact/signals";
import { causeOf } from "../../bridge/cause";
import { startHistory } from "../../history/history";
import { askToPersist } from "../../offline/persist";
import {
  applied,
  database,
  type Edit,
  eraseIfDeleted,
  readExamples,
  store,
  withoutBlob,
} from "./database";
import { type Change, forgetSteps, redoStep, undoStep } from "./edits";
import type { Example, Id, Project } from "./project";

/** Few enough that reading them never holds up the page. */
const EXAMPLES_A_READ = 100;

type Pending = Edit & { project: Id; examples: Example[] };

const unchanged: Change = (project) => project;
const isFull = (error: unknown) =>
  error instanceof DOMException && error.name === "QuotaExceededError";

const emptied = (project: Project) => ({ ...project, history: startHistory({ classes: [] }) });

/**
 * All projects, as stored and with the edits that are not stored yet. An edit shows at once, and
 * waits in memory for as long as storage refuses it.
 */
export class ProjectStore {
  readonly projects = signal<Project[]>();
  /** Why edits are not being stored. */
  readonly saveError = signal<string>();
  /** Changes whenever `examples` has gained some. */
  readonly arrivals = signal(0);
  readonly examples = new Map<Id, Example>();
  /** Those that a project names and storage does not have: it had refused them when their tab closed. */
  readonly missing = new Set<Id>();
  readonly #pending = signal<Pending[]>([]);
  /** Examples that storage has refused. They wait apart, so that they stop no later edit. */
  readonly #refused = signal<Pending[]>([]);
  readonly unsaved = computed(() => this.#pending.value.length + this.#refused.value.length > 0);
  #refusesBlobs = false;
  /** The revision of each project that this tab's view builds on. */
  readonly #revisions = new Map<Id, number>();
  readonly #otherTabs = new BroadcastChannel("atlas-neuron-teach");
  #turn: Promise<unknown> = Promise.resolve();

  constructor() {
    this.#otherTabs.onmessage = () => this.#refresh();
    void this.#refresh();
  }

  /** The project may be new. */
  edit(project: Project, change: Change, examples: Example[] = []) {
    for (const example of examples) this.examples.set(example.id, example);
    batch(() => {
      this.#show(change(this.find(project.id) ?? project));
      this.#pending.value = [...this.#pending.value, { project: project.id, change, examples }];
    });
    askToPersist();
    void this.#save();
  }

  find(id: Id) {
    return this.projects.value?.find((project) => project.id === id);
  }

  unsavedExamples() {
    return [...this.#pending.value, ...this.#refused.value].flatMap((it): Example[] => it.examples);
  }

  /** Tries again with all that storage has refused. */
  save() {
    batch(() => {
      this.#pending.value = [...this.#pending.value, ...this.#refused.value];
      this.#refused.value = [];
    });
    return this.#save();
  }

  #save() {
    return this.#inTurn(async () => {
      const failures: unknown[] = [];
      for (const id of new Set(this.#pending.value.map(({ project }) => project))) {
        await this.#storeWhatFits(this.find(id) as Project).catch((error) => failures.push(error));
      }
      if (failures.length > 0) throw failures[0];
      if (this.#refused.value.length === 0) this.saveError.value = undefined;
    });
  }

  /** Reads those of the examples that are not in memory yet. */
  async load(ids: Id[]) {
    if (ids.every((id) => this.examples.has(id))) return;
    return this.#inTurn(async () => {
      const due = ids.filter((id) => !this.examples.has(id));
      while (due.length > 0) {
        const some = due.splice(0, EXAMPLES_A_READ);
        for (const [i, example] of (await readExamples(some)).entries()) {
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
    for (const project of projects) if (!project.deleted) this.edit(project, forgetSteps);
    void this.save();
    this.#otherTabs.postMessage("changed");
    await this.#refresh();
  }

  /** Writes none of the examples that wait, since those may be what does not fit. */
  async #makeRoom(project: Project) {
    const edits = this.#pendingFor(project.id);
    const needsHistory = edits.some(({ change }) => change === undoStep || change === redoStep);
    if (!this.#revisions.has(project.id)) return;
    if (project.deleted) await eraseIfDeleted(project, edits);
    else if (!needsHistory) await store(project, [{ change: forgetSteps, examples: [] }]);
  }

  #pendingFor(id: Id) {
    return this.#pending.value.filter(({ project }) => project === id);
  }

  /** If the edits cannot be stored together, each goes alone, and if need be without its examples. */
  async #storeWhatFits(project: Project) {
    const edits = this.#pendingFor(project.id);
    if (
      await this.#store(project, edits).then(
        () => true,
        () => false,
      )
    )
      return;
    let failure: unknown;
    for (const edit of edits) {
      await this.#store(project, [edit]).catch(async (error: unknown) => {
        if (edit.examples.length === 0) throw error;
        await this.#store(project, [edit], [{ ...edit, examples: [] }]);
        this.#refused.value = [...this.#refused.value, { ...edit, change: unchanged }];
        failure = error;
      });
    }
    if (failure) throw failure;
  }

  async #write(project: Project, edits: Edit[]): Promise<Project> {
    const hasBlobs = edits.some((it) => it.examples.some(({ content }) => content instanceof Blob));
    if (!hasBlobs) return store(emptied(project), edits);
    if (!this.#refusesBlobs) {
      try {
        return await store(emptied(project), edits);
      } catch (error) {
        if (isFull(error)) throw error;
      }
    }
    const packed: Edit[] = [];
    for (const { change, examples } of edits) {
      packed.push({ change, examples: await Promise.all(examples.map(withoutBlob)) });
    }
    const stored = await store(emptied(project), packed);
    this.#refusesBlobs = true;
    return stored;
  }

  async #store(project: Project, edits: Pending[], written: Edit[] = edits) {
    const stored = await this.#write(project, written);
    const done = new Set(edits);
    this.#pending.value = this.#pending.value.filter((edit) => !done.has(edit));
    const alone = stored.revision === (this.#revisions.get(project.id) ?? 0) + 1;
    if (alone) this.#revisions.set(project.id, stored.revision);
    else this.#adopt(stored);
    this.#otherTabs.postMessage("changed");
  }

  async #refresh() {
    await this.#inTurn(async () => {
      const stored = await (await database()).getAll("projects");
      const exists = ({ id }: Project) =>
        stored.some((it) => it.id === id) || this.#pendingFor(id).length > 0;
      batch(() => {
        this.projects.value = (this.projects.value ?? []).filter(exists);
        for (const project of stored) {
          if (project.revision !== this.#revisions.get(project.id)) this.#adopt(project);
        }
      });
    });
    this.projects.value ??= [];
  }

  #adopt(stored: Project) {
    this.#revisions.set(stored.id, stored.revision);
    this.#show(applied(stored, this.#pendingFor(stored.id)));
  }

  #show(project: Project) {
    const others = (this.projects.value ?? []).filter(({ id }) => id !== project.id);
    this.projects.value = [...others, project].sort((a, b) => b.created - a.created);
  }

  #inTurn(work: () => Promise<void>) {
    this.#turn = this.#turn.then(work).catch((error: unknown) => {
      this.saveError.value = isFull(error) ? "The browser’s storage is full." : causeOf(error);
    });
    return this.#turn;
  }
}
