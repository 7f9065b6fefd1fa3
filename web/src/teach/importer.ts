// Takes what files hold into a project, and tells what it left out and why.
import { count, inWords, plural, quoted } from "../ui/format";
import type { App } from "./app";
import type { Failure, Found, Gathered } from "./files/gather";
import { pause } from "./pause";
import type { Copies } from "./project/copies";
import { joinSameNames, sameNames, setPile, startWith } from "./project/edits";
import {
  type Example,
  exampleOf,
  type Id,
  MOST_ROWS,
  NOUNS,
  newId,
  type Project,
} from "./project/project";

const MOST_ROWS_LISTED = 100;

/** One line for each file and cause. */
function listed(leftOut: Found[]): Failure[] {
  const groups = new Map<string, Found[]>();
  for (const found of leftOut) {
    const key = `${found.path}\n${found.flaw}`;
    groups.get(key)?.push(found) ?? groups.set(key, [found]);
  }
  return Array.from(groups.values(), (group) => {
    const { path, flaw = "" } = group[0] as Found;
    const rows = group.flatMap(({ row }) => row ?? []);
    const more =
      rows.length > MOST_ROWS_LISTED ? ` and ${count(rows.length - MOST_ROWS_LISTED)} more` : "";
    const numbers = `, ${rows.length > 1 ? "rows" : "row"} ${rows.slice(0, MOST_ROWS_LISTED).join(", ")}`;
    return { path: path + (rows.length > 0 ? numbers + more : ""), cause: `${flaw}.` };
  });
}

/** One import, which is one step of the history. */
export class Importer {
  /** Examples for which neither a folder nor a row named a class. */
  readonly unlabelled: Found[] = [];
  /** The items of a saved project's pile that have no class. */
  readonly #piled: Example[] = [];
  readonly #app: App;
  readonly #opened: Project;
  readonly #batch = newId();
  readonly #leftOut: Found[] = [];
  #copies?: Copies;
  #added = 0;
  #skipped = 0;
  #whyUnused = "it has no class";

  constructor(app: App, project: Project) {
    this.#app = app;
    this.#opened = project;
  }

  get #project() {
    return this.#app.projectStore.find(this.#opened.id) ?? this.#opened;
  }

  /** Whether anything has had a class. */
  get labelled() {
    return this.#added + this.#skipped > 0;
  }

  /** Returns why the import must stop, if it must. A saved project keeps its copies. */
  async take(found: Found[], { keepsCopies = false, emptyClasses = [] as string[] } = {}) {
    this.#copies ??= await this.#app.taughtCopies(this.#project);
    const fresh = new Map<Id, { example: Example; label: string }>();
    for (const each of found) {
      const { example, label } = each;
      if (!example) this.#leftOut.push(each);
      else if (each.piled) this.#piled.push(example);
      else if (label === undefined) this.unlabelled.push(each);
      else {
        const [twin] = keepsCopies ? [] : await this.#copies.of(example);
        const owner = twin && (fresh.get(twin.id)?.label ?? this.#ownerOf(twin));
        if (owner === undefined) {
          this.#copies.add(example);
          fresh.set(example.id, { example, label });
        } else {
          this.#skipped++;
          this.#leftOut.push({ ...each, flaw: `it is in ${quoted(owner)} already` });
        }
      }
    }
    const { future } = this.#project.history;
    if (future.some(({ state }) => state.batch === this.#batch)) return "It was undone.";
    if (fresh.size + emptyClasses.length === 0) return undefined;
    const refusal = this.#app.add(this.#project, [...fresh.values()], this.#batch, emptyClasses);
    if (!refusal) this.#added += fresh.size;
    return refusal;
  }

  /** Makes the unlabelled examples the project's pile. */
  async pileUp({ name, sheets }: Gathered) {
    const copies = await this.#app.taughtCopies(this.#project);
    const [items, fresh, twins] = [new Set<Id>(), [] as Example[], [] as [Id, Id][]];
    for (const [i, found] of this.unlabelled.splice(0, MOST_ROWS).entries()) {
      // Or thousands in one task would hold up the page.
      if (i % 1000 === 999) await pause();
      const example = found.example as Example;
      const [twin] = await copies.of(example);
      items.add((twin ?? example).id);
      if (twin) twins.push([example.id, twin.id]);
      else {
        copies.add(example);
        fresh.push(example);
      }
    }
    this.#whyUnused = `a pile holds at most ${count(MOST_ROWS)}`;
    await pause();
    const source = exampleOf(sheets);
    const pile = { name, items: [...items], twins, source: source.id };
    this.#app.projectStore.edit(this.#project, setPile(pile), [source, ...fresh]);
  }

  /** Brings back what a saved project has beside its classes. */
  restore({ confirmed, pile: opened }: NonNullable<Gathered["saved"]>) {
    const source = exampleOf(opened?.source ?? "");
    const pile = opened && { ...opened, source: source.id };
    const examples = opened ? [source, ...this.#piled] : [];
    this.#app.projectStore.edit(this.#project, startWith({ confirmed, pile }), examples);
  }

  report() {
    const noun = NOUNS[this.#opened.kind];
    const leftOut = [
      ...this.#leftOut,
      ...this.unlabelled.map((found) => ({ ...found, flaw: this.#whyUnused })),
    ].sort((a, b) => (a.row ?? 0) - (b.row ?? 0));
    if (leftOut.length > 0) {
      const rows = plural(leftOut.length, noun === "sentence" ? "row" : "file");
      const added = this.labelled ? `Added ${plural(this.#added, noun)}. ` : "";
      const copies =
        this.#skipped > 0
          ? `, ${count(this.#skipped)} as ${this.#skipped > 1 ? "copies" : "a copy"}`
          : "";
      this.#app.report({ what: `${added}Left out ${rows}${copies}.`, failures: listed(leftOut) });
    }
    const groups = this.#added > 0 ? sameNames(this.#project.history.present.classes) : [];
    if (groups.length === 0) return;
    const names = groups.map((group) => group.map(({ name }) => quoted(name)).join(" with "));
    const act = () => this.#app.projectStore.edit(this.#project, joinSameNames);
    this.#app.report({ what: `Join ${inWords(names)}?`, offer: { label: "Join them", act } });
  }

  #ownerOf({ id }: Example) {
    return this.#project.history.present.classes.find((it) => it.examples.includes(id))?.name;
  }
}
