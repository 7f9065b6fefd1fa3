// The ways to change a lesson set, each one step of its history. An edit may be applied again, to
// what another tab has stored.
import { type History, record, trim, undo } from "../history/history";
import { inWords, plural, quoted } from "../ui/format";
import {
  type Amendment,
  BLANK,
  isBlank,
  type Lesson,
  type LessonSet,
  type NeuronFile,
  newId,
} from "./lesson-set";
import { isSame } from "./same";

export { redo, undo } from "../history/history";

/** The neuron under a lesson set's lessons. */
export interface Base {
  labels: string[];
  pages: number;
}

type BaseOf = (lessonSet: LessonSet) => Base;

export interface Edit {
  (history: History<LessonSet>, baseOf: BaseOf): History<LessonSet>;
  /** It must be loaded before the edit is made. */
  opens?: NeuronFile;
}

/** What was done and the lesson set after it, or nothing if there was nothing to do. */
type Outcome = [what: string, next: LessonSet] | undefined;

/** The history is stored whole at each step, so it keeps earlier files only up to this size. */
export const MOST_PAST_BYTES = 50e6;

function filesFit(past: LessonSet[]) {
  const sizes = new Map(past.map(({ file }) => [file?.id, file?.bytes.length ?? 0]));
  return (
    sizes.size <= 1 || [...sizes.values()].reduce((sum, size) => sum + size) <= MOST_PAST_BYTES
  );
}

function step(change: (lessonSet: LessonSet, baseOf: BaseOf) => Outcome): Edit {
  return (history, baseOf) => {
    const outcome = change(history.present, baseOf);
    return outcome ? trim(record(history, ...outcome), filesFit) : history;
  };
}

const without = (lessonSet: LessonSet, unwanted: (lesson: Lesson) => boolean) => ({
  ...lessonSet,
  lessons: lessonSet.lessons.filter((lesson) => !unwanted(lesson)),
});

const amended = (lessonSet: LessonSet, amendment: Amendment) => ({
  ...lessonSet,
  amendments: [...(lessonSet.amendments ?? []), amendment],
});

/** Teaching the same image again replaces its lesson, so the latest label wins. */
export function teach(label: string, image: Float32Array): Edit {
  const lesson = { id: newId(), label, image };
  return step((lessonSet) => {
    const old = lessonSet.lessons.find((each) => isSame(each.image, image));
    if (old?.label === label) return undefined;
    const lessons = [...lessonSet.lessons.filter((each) => each !== old), lesson];
    const instead = old ? ` in place of ${quoted(old.label)}` : "";
    return [`Taught ${quoted(label)}${instead}.`, { ...lessonSet, lessons }];
  });
}

export const deleteLesson = (id: string) =>
  step((lessonSet) => {
    const lesson = lessonSet.lessons.find((each) => each.id === id);
    const rest = without(lessonSet, (each) => each === lesson);
    return lesson && [`Deleted a lesson of ${quoted(lesson.label)}.`, rest];
  });

/** Undoes the teaching of one lesson, whatever came after. One that it replaced comes back. */
export function takeBack(id: string): Edit {
  return (history, baseOf) => {
    const lesson = history.present.lessons.find((each) => each.id === id);
    if (!lesson) return history;
    const states = [...history.past.map(({ state }) => state), history.present];
    const first = states.findIndex(({ lessons }) => lessons.some((each) => each.id === id));
    if (first > 0 && first === history.past.length) return undo(history);
    const replaced = states[first - 1]?.lessons.find(({ image }) => isSame(image, lesson.image));
    const restore = step((lessonSet) => [
      `Took back a lesson of ${quoted(lesson.label)}.`,
      {
        ...lessonSet,
        lessons: lessonSet.lessons.flatMap((it) => (it === lesson ? (replaced ?? []) : it)),
      },
    ]);
    return restore(history, baseOf);
  };
}

/** What the neuron under the lessons knows of that class stays. */
export const forgetLessons = (label: string) =>
  step((lessonSet) => {
    const rest = without(lessonSet, (lesson) => lesson.label === label);
    const gone = lessonSet.lessons.length - rest.lessons.length;
    return gone > 0 ? [`Forgot ${plural(gone, "lesson")} of ${quoted(label)}.`, rest] : undefined;
  });

const isTaught = ({ lessons }: LessonSet, label: string) =>
  lessons.some((lesson) => lesson.label === label);

const rename = (wholeClass: boolean) => (from: string, to: string) =>
  step((lessonSet, baseOf) => {
    const { labels } = baseOf(lessonSet);
    const exists = (label: string) => labels.includes(label) || isTaught(lessonSet, label);
    if (from === to || !(wholeClass ? exists(from) : isTaught(lessonSet, from))) return undefined;
    if (exists(to)) throw new Error(`there is a class named ${quoted(to)} already`);
    const lessons = lessonSet.lessons.map((it) => (it.label === from ? { ...it, label: to } : it));
    const next = { ...lessonSet, lessons };
    const names = `${quoted(from)} to ${quoted(to)}`;
    if (!labels.includes(from)) return [`Renamed ${names}.`, next];
    if (!wholeClass) return [`Renamed your lessons of ${names}.`, next];
    return [`Renamed ${names}.`, amended(next, { kind: "rename", from, to })];
  });

export const renameClass = rename(true);

/** The neuron under the lessons keeps its own class of that name. */
export const renameLessons = rename(false);

/** With its lessons. */
export const forgetClass = (label: string) =>
  step((lessonSet, baseOf) => {
    const what = `Forgot the class ${quoted(label)}.`;
    const rest = without(lessonSet, (lesson) => lesson.label === label);
    if (baseOf(lessonSet).labels.includes(label))
      return [what, amended(rest, { kind: "forget class", label })];
    return isTaught(lessonSet, label) ? [what, rest] : undefined;
  });

/** The page after the base's own is that of the lessons. */
export const forgetPage = (page: number) =>
  step((lessonSet, baseOf) => {
    const { pages } = baseOf(lessonSet);
    if (page < pages)
      return [`Forgot page ${page + 1}.`, amended(lessonSet, { kind: "forget page", page })];
    const gone = page === pages ? lessonSet.lessons.length : 0;
    return gone > 0
      ? [`Forgot ${plural(gone, "lesson")}.`, { ...lessonSet, lessons: [] }]
      : undefined;
  });

/** Opening another file is also the way out when the stored one no longer loads. */
function labelsIfAny(lessonSet: LessonSet, baseOf: BaseOf) {
  try {
    return baseOf(lessonSet).labels;
  } catch {
    return [];
  }
}

/** The lessons stay, and are learned again on top of the file's neuron. */
export function openFile(name: string, bytes: Uint8Array): Edit {
  const file = { id: newId(), name, bytes };
  const open = step((lessonSet, baseOf) => {
    const next = { lessons: lessonSet.lessons, file };
    const after = baseOf(next).labels;
    const lost = labelsIfAny(lessonSet, baseOf).filter(
      (label) => !after.includes(label) && !isTaught(lessonSet, label),
    );
    const instead = `in place of ${lessonSet.file?.name ?? "the pretrained neuron"}`;
    const loss = lost.length > 0 ? ` It does not know ${inWords(lost.map(quoted))}.` : "";
    return [`Opened ${name} ${instead}.${loss}`, next];
  });
  return Object.assign(open, { opens: file });
}

export const reset = step((lessonSet) =>
  isBlank(lessonSet) ? undefined : ["Reset to the pretrained neuron.", BLANK],
);
