import { batch, computed, signal } from "@preact/signals";
import { causeOf } from "../../bridge/cause";
import { startHistory } from "../../history/history";
import { askToPersist } from "../../offline/persist";
import { applied, database, type Edit, eraseIfDeleted, readMany, store } from "./database";
import { type Change, forgetSteps, redoStep, undoStep } from "./edits";
import type { Example, Id, Project } from "./project";

/** Few enough that reading them never holds up the page. */
const EXAMPLES_A_READ = 100;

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
  readonly #pending = signal<(Edit & { project: Id })[]>([]);
  readonly unsaved = computed(() => this.#pending.value.length > 0);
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
    void this.save();
  }

  find(id: Id) {
    return this.projects.value?.find((project) => project.id === id);
  }

  unsavedExamples() {
    return this.#pending.value.flatMap(({ examples }) => examples);
  }

  save() {
    return this.#inTurn(async () => {
      for (const id of new Set(this.#pending.value.map(({ project }) => project))) {
        await this.#store(this.find(id) as Project);
      }
      this.saveError.value = undefined;
    });
  }

  /** Reads those of the examples that are not in memory yet. */
  load(ids: Id[]) {
    return this.#inTurn(async () => {
      const missing = ids.filter((id) => !this.examples.has(id));
      while (missing.length > 0) {
        for (const example of await readMany("examples", missing.splice(0, EXAMPLES_A_READ))) {
          if (example) this.examples.set(example.id, example);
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
    this.#pending.value = this.#pending.value.filter(({ project }) => !erased.has(project));
    for (const project of projects) if (!project.deleted) this.edit(project, forgetSteps);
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

  async #store(project: Project) {
    const edits = this.#pendingFor(project.id);
    const stored = await store(emptied(project), edits);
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
      const full = error instanceof DOMException && error.name === "QuotaExceededError";
      this.saveError.value = full ? "The browser’s storage is full." : causeOf(error);
    });
    return this.#turn;
  }
}
