// The ways to change a notebook, each one step of its history. An edit may be applied again, to
// what another tab has stored.
import { type History, record, trim } from "../history/history";
import { inWords, plural, quoted } from "../ui/format";
import { type Amendment, BLANK, isBlank, type Lesson, type Notebook, newId } from "./notebook";
import { isSame } from "./same";

export { redo, undo } from "../history/history";

/** The neuron under a notebook's lessons. */
export interface Base {
  labels: string[];
  pages: number;
}

type BaseOf = (notebook: Notebook) => Promise<Base>;

export type Edit = (
  history: History<Notebook>,
  baseOf: BaseOf,
) => History<Notebook> | Promise<History<Notebook>>;

/** What was done and the notebook after it, or nothing if there was nothing to do. */
type Outcome = [what: string, next: Notebook] | undefined;

/** The history is stored whole at each step, so it keeps earlier files only up to this size. */
export const MOST_PAST_BYTES = 50e6;

function filesFit(past: Notebook[]) {
  const sizes = new Map(past.map(({ file }) => [file?.id, file?.bytes.length ?? 0]));
  return (
    sizes.size <= 1 || [...sizes.values()].reduce((sum, size) => sum + size) <= MOST_PAST_BYTES
  );
}

function step(change: (notebook: Notebook, baseOf: BaseOf) => Outcome | Promise<Outcome>): Edit {
  return async (history, baseOf) => {
    const outcome = await change(history.present, baseOf);
    return outcome ? trim(record(history, ...outcome), filesFit) : history;
  };
}

const without = (notebook: Notebook, unwanted: (lesson: Lesson) => boolean) => ({
  ...notebook,
  lessons: notebook.lessons.filter((lesson) => !unwanted(lesson)),
});

const amended = (notebook: Notebook, amendment: Amendment) => ({
  ...notebook,
  amendments: [...(notebook.amendments ?? []), amendment],
});

/** Teaching the same image again replaces its lesson, so the newest word counts. */
export function teach(label: string, image: Float32Array): Edit {
  const lesson = { id: newId(), label, image };
  return step((notebook) => {
    const old = notebook.lessons.find((each) => isSame(each.image, image));
    if (old?.label === label) return undefined;
    const lessons = [...notebook.lessons.filter((each) => each !== old), lesson];
    const instead = old ? ` in place of ${quoted(old.label)}` : "";
    return [`Taught ${quoted(label)}${instead}.`, { ...notebook, lessons }];
  });
}

export const deleteLesson = (id: string) =>
  step((notebook) => {
    const lesson = notebook.lessons.find((each) => each.id === id);
    const rest = without(notebook, (each) => each === lesson);
    return lesson && [`Deleted a lesson of ${quoted(lesson.label)}.`, rest];
  });

/** What the neuron under the lessons knows of that class stays. */
export const forgetLessons = (label: string) =>
  step((notebook) => {
    const rest = without(notebook, (lesson) => lesson.label === label);
    const gone = notebook.lessons.length - rest.lessons.length;
    return gone > 0 ? [`Forgot ${plural(gone, "lesson")} of ${quoted(label)}.`, rest] : undefined;
  });

const isTaught = ({ lessons }: Notebook, label: string) =>
  lessons.some((lesson) => lesson.label === label);

export const renameClass = (from: string, to: string) =>
  step(async (notebook, baseOf) => {
    const { labels } = await baseOf(notebook);
    const exists = (label: string) => labels.includes(label) || isTaught(notebook, label);
    if (from === to || !exists(from)) return undefined;
    if (exists(to)) throw new Error(`there is a class named ${quoted(to)} already`);
    const lessons = notebook.lessons.map((it) => (it.label === from ? { ...it, label: to } : it));
    const next = { ...notebook, lessons };
    return [
      `Renamed ${quoted(from)} to ${quoted(to)}.`,
      labels.includes(from) ? amended(next, { kind: "rename", from, to }) : next,
    ];
  });

/** With its lessons. */
export const forgetClass = (label: string) =>
  step(async (notebook, baseOf) => {
    const what = `Forgot the class ${quoted(label)}.`;
    const rest = without(notebook, (lesson) => lesson.label === label);
    if ((await baseOf(notebook)).labels.includes(label))
      return [what, amended(rest, { kind: "forget class", label })];
    return isTaught(notebook, label) ? [what, rest] : undefined;
  });

/** The page after the base's own is that of the lessons. */
export const forgetPage = (page: number) =>
  step(async (notebook, baseOf) => {
    const { pages } = await baseOf(notebook);
    if (page < pages)
      return [`Forgot page ${page + 1}.`, amended(notebook, { kind: "forget page", page })];
    const gone = page === pages ? notebook.lessons.length : 0;
    return gone > 0
      ? [`Forgot ${plural(gone, "lesson")}.`, { ...notebook, lessons: [] }]
      : undefined;
  });

/** The lessons stay, and are learned again on top of the file's neuron. */
export function openFile(name: string, bytes: Uint8Array): Edit {
  const file = { id: newId(), name, bytes };
  return step(async (notebook, baseOf) => {
    const next = { lessons: notebook.lessons, file };
    // Opening another is also the way out when the stored file no longer loads.
    const before = (await baseOf(notebook).catch(() => undefined))?.labels ?? [];
    const after = (await baseOf(next)).labels;
    const lost = before.filter((label) => !after.includes(label) && !isTaught(notebook, label));
    const instead = `in place of ${notebook.file?.name ?? "the pretrained neuron"}`;
    const loss = lost.length > 0 ? ` It does not know ${inWords(lost.map(quoted))}.` : "";
    return [`Opened ${name} ${instead}.${loss}`, next];
  });
}

export const reset = step((notebook) =>
  isBlank(notebook) ? undefined : ["Reset to the pretrained neuron.", BLANK],
);
