// Each change that a visitor can make. It is applied a second time if another tab has written
// meanwhile, so it must cope with classes and examples that are no longer there.
import { record, undo } from "../../history/history";
import type { Change as ChangeOf } from "../../store/kept";
import { percent, plural, quoted } from "../../ui/format";
import {
  type Class,
  embedderOf,
  type Id,
  type Lessons,
  NOUNS,
  type Pile,
  type Project,
  sizeOf,
} from "./project";

export { redoStep, undoStep } from "../../store/kept";

export type Change = ChangeOf<Project>;

/** One step of the history. More of the same `batch` joins it. */
function step(project: Project, what: string, changed: Partial<Lessons>, batch?: Id): Project {
  const next = { ...project.history.present, ...changed, batch };
  return { ...project, history: record(startOf(project, batch), what, next) };
}

/** The history before the batch. */
function startOf({ history }: Project, batch?: Id) {
  const { present, past, future } = history;
  const continued = batch !== undefined && present.batch === batch;
  return continued && past.length > 0 && future.length === 0 ? undo(history) : history;
}

type Step = (classes: Class[], noun: string) => [what: string, classes: Class[]] | undefined;

const undoable =
  (make: Step): Change =>
  (project) => {
    const [what, classes] = make(project.history.present.classes, NOUNS[project.kind]) ?? [];
    if (!what || !classes) return project;
    return step(project, what, { classes });
  };

const byId = (classes: Class[], id: Id) => classes.find((it) => it.id === id);

const replacing = (classes: Class[], changed: Class) =>
  classes.map((it) => (it.id === changed.id ? changed : it));

/** Untouched classes keep their identity, so that steps share them in storage. */
const without = (classes: Class[], ids: Set<Id>) =>
  classes.map((it) => {
    const examples = it.examples.filter((id) => !ids.has(id));
    return examples.length === it.examples.length ? it : { ...it, examples };
  });

function including(classes: Class[], group: Class): Class[] {
  const home = byId(classes, group.id) ?? classes.find(({ name }) => name === group.name);
  const held = new Set(home?.examples);
  const arriving = group.examples.filter((id) => !held.has(id));
  if (home && arriving.length === 0) return classes;
  const rest = without(classes, new Set(arriving));
  if (!home) return [...rest, group];
  return replacing(rest, { ...home, examples: [...home.examples, ...arriving] });
}

function describeAddition(before: Class[], after: Class[], noun: string): string {
  const size = ({ id }: Class) => byId(before, id)?.examples.length ?? -1;
  const grown = after.filter((it) => it.examples.length > size(it));
  const where = grown.length === 1 ? quoted(grown[0]?.name ?? "") : `${grown.length} classes`;
  const added = sizeOf(after) - sizeOf(before);
  if (added > 0) return `Added ${plural(added, noun)} to ${where}.`;
  return sizeOf(grown) > 0 ? `Moved the ${noun} to ${where}.` : `Added ${where}.`;
}

/** Puts each group's examples in the class of its id or name, which is made if there is none. */
export const add =
  (groups: Class[], batch: Id): Change =>
  (project) => {
    const { present } = project.history;
    const classes = groups.reduce(including, present.classes);
    if (classes === present.classes) return project;
    const before = startOf(project, batch).present.classes;
    return step(
      project,
      describeAddition(before, classes, NOUNS[project.kind]),
      { classes },
      batch,
    );
  };

export const renameClass = (id: Id, name: string) =>
  undoable((classes) => {
    const old = byId(classes, id);
    if (!old || classes.some((it) => it.name === name)) return;
    const what = `Renamed ${quoted(old.name)} to ${quoted(name)}.`;
    return [what, replacing(classes, { ...old, name })];
  });

export const joinClasses = (id: Id, intoId: Id) =>
  undoable((classes) => {
    const [from, into] = [byId(classes, id), byId(classes, intoId)];
    if (!from || !into || from === into) return;
    const rest = classes.filter((it) => it !== from);
    const what = `Joined ${quoted(from.name)} into ${quoted(into.name)}.`;
    return [what, including(rest, { ...into, examples: from.examples })];
  });

/** Groups of classes whose names differ only in capitals, spaces or dashes. The largest first. */
export function sameNames(classes: Class[]): Class[][] {
  const groups = new Map<string, Class[]>();
  for (const each of classes.toSorted((a, b) => b.examples.length - a.examples.length)) {
    const key = each.name.toLowerCase().replace(/(?<=\p{L})[\s_-]+(?=\p{L})/gu, "");
    groups.set(key, [...(groups.get(key) ?? []), each]);
  }
  return [...groups.values()].filter(({ length }) => length > 1);
}

export const joinSameNames = undoable((classes) => {
  let joined = classes;
  for (const [into, ...others] of sameNames(classes)) {
    const examples = others.flatMap((it) => it.examples);
    const rest = joined.filter(({ id }) => !others.some((it) => it.id === id));
    joined = including(rest, { ...(into as Class), examples });
  }
  return joined === classes ? undefined : ["Joined the classes of like names.", joined];
});

export const removeClass = (id: Id) =>
  undoable((classes, noun) => {
    const old = byId(classes, id);
    if (!old) return;
    const what = `Removed ${quoted(old.name)}, with ${plural(old.examples.length, noun)}.`;
    return [what, classes.filter((it) => it !== old)];
  });

export const moveExamples = (ids: Id[], intoId: Id) =>
  undoable((classes, noun) => {
    const into = byId(classes, intoId);
    const elsewhere = new Set(classes.flatMap((it) => (it === into ? [] : it.examples)));
    const examples = ids.filter((id) => elsewhere.has(id));
    if (!into || examples.length === 0) return;
    const what = `Moved ${plural(examples.length, noun)} to ${quoted(into.name)}.`;
    return [what, including(classes, { ...into, examples })];
  });

export const deleteExamples = (ids: Id[]) =>
  undoable((classes, noun) => {
    const rest = without(classes, new Set(ids));
    const deleted = sizeOf(classes) - sizeOf(rest);
    return deleted > 0 ? [`Deleted ${plural(deleted, noun)}.`, rest] : undefined;
  });

export const confirmExample =
  (id: Id): Change =>
  (project) =>
    step(project, `Confirmed the ${NOUNS[project.kind]} as right.`, {
      confirmed: [...(project.history.present.confirmed ?? []), id],
    });

/** The slider's moves in a row are one step. No import has this id. */
const SLIDING = -1;

export const setFamiliarShare =
  (familiarShare: number): Change =>
  (project) =>
    step(project, "Changed how readily it says “none of these”.", { familiarShare }, SLIDING);

export const setPrecision =
  (precision: number): Change =>
  (project) =>
    step(project, `Asked for ${percent(precision)} of sure answers to be right.`, { precision });

export const setPile =
  (pile: Pile): Change =>
  (project) =>
    step(project, `Opened a pile of ${plural(pile.items.length, NOUNS[project.kind])}.`, { pile });

export const removePile: Change = (project) =>
  step(project, "Removed the pile. What you labelled stays.", { pile: undefined });

export const chooseEmbedder =
  (embedder: string): Change =>
  (project) =>
    embedder === embedderOf(project)
      ? project
      : step(project, `Chose the model ${quoted(embedder)}.`, { embedder });

/** What a saved project starts with. It is no step. */
export const startWith =
  (settings: Partial<Lessons>): Change =>
  ({ history, ...project }) => ({
    ...project,
    history: { ...history, present: { ...history.present, ...settings } },
  });

export const set =
  (fields: Partial<Pick<Project, "name" | "deleted" | "familiarShare">>): Change =>
  (project) => ({ ...project, ...fields });
