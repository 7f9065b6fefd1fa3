import { computed, effect, signal } from "@preact/signals";
import { asyncComputed, upToDate } from "../../bridge/async-computed";
import type { Editor } from "../editor";
import { GUESSES, RESERVE } from "../learning/survey";
import type { Class, Id } from "../project/project";
import { type Asker, Surveyor } from "./surveyor";

/** The work on a project's pile: which item is shown, with which guesses, and what comes next. */
export class Labelling implements Asker {
  readonly surveyor: Surveyor;
  readonly pile;
  readonly items;
  /** The class of each example that has one. */
  readonly owners;
  /** The item that is shown. */
  readonly current;
  /** Its likeliest classes. They stay as they first showed, so that none moves from under a finger. */
  readonly guesses;
  readonly #editor: Editor;
  /** Labelled items stay in it, so that Undo shows one again. */
  readonly #order = signal<Id[]>([]);
  readonly #skipped = signal(new Set<Id>());
  readonly #rankings = signal(new Map<Id, Id[]>());
  readonly #queue;
  readonly #stopRefilling: () => void;

  constructor(editor: Editor) {
    const { app, project, classes, classifier } = editor;
    this.#editor = editor;
    this.pile = computed(() => project.value.history.present.pile);
    this.items = computed(() => new Set(this.pile.value?.items));
    this.owners = computed(() => {
      const owners = new Map<Id, Class>();
      for (const owner of classes.value) for (const id of owner.examples) owners.set(id, owner);
      return owners;
    });
    this.#queue = computed(() => {
      const [all, owners, skipped] = [this.items.value, this.owners.value, this.#skipped.value];
      return this.#order.value.filter((id) => all.has(id) && !owners.has(id) && !skipped.has(id));
    });
    const first = computed(() => this.#queue.value[0]);
    this.current = computed(() => app.projectStore.examples.get(first.value ?? Number.NaN));
    this.guesses = computed(() => {
      const ranking = this.#rankings.value.get(first.value ?? Number.NaN);
      const ranked = (ranking ?? []).flatMap((id) => editor.classOf(id) ?? []);
      const best = [...new Set([...ranked, ...classes.value])].slice(0, GUESSES);
      return { ready: ranking !== undefined, classes: best };
    });
    this.surveyor = new Surveyor(app.projectStore, project, classifier, this);
    // The next item is answered ahead, so that it shows with its guesses at once.
    asyncComputed(() => {
      const due = this.#queue.value.slice(0, 2).find((id) => !this.#rankings.value.has(id));
      return due === undefined || !classifier.ready.value ? undefined : () => this.#rank(due);
    });
    // A lesson brings a new survey by itself, and skipping does not.
    this.#stopRefilling = effect(() => {
      if (this.#skipped.value.size > 0 && this.#queue.peek().length <= RESERVE)
        this.surveyor.refresh();
    });
  }

  close() {
    this.#stopRefilling();
    this.surveyor.close();
  }

  label(name: string, example = this.current.value) {
    if (example) this.#editor.teach(name, [example]);
  }

  skip() {
    const id = this.current.value?.id;
    if (id !== undefined) this.#skipped.value = new Set([...this.#skipped.value, id]);
  }

  /** Puts an item first. */
  show(id: Id) {
    this.#skipped.value = new Set([...this.#skipped.value].filter((it) => it !== id));
    this.#rankings.value = new Map([...this.#rankings.value].filter(([it]) => it !== id));
    this.#order.value = [id, ...this.#order.value.filter((it) => it !== id)];
  }

  notToPick() {
    if (this.#queue.value.length > RESERVE) return undefined;
    return new Set([...this.#queue.value, ...this.#skipped.value]);
  }

  addRound(round: Id[]) {
    if (round.length > 0) this.#order.value = [...new Set([...this.#order.value, ...round])];
  }

  async #rank(id: Id) {
    const { app, classifier } = this.#editor;
    const example = app.projectStore.examples.get(id);
    if (!classifier.lesson.value?.waiting) await upToDate(classifier.lesson);
    // Without guesses, the item can still be labelled.
    const ranking = await classifier
      .call(async (api) => (example ? api.likeliest(example, GUESSES) : []))
      .catch(() => []);
    this.#rankings.value = new Map([...this.#rankings.value, [id, ranking]]);
    return undefined;
  }
}
