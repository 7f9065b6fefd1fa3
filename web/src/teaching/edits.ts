// The ways to change a notebook. An edit may be applied again, to what another tab has stored.
import type { Neuron } from "atlas-neuron";
import { type Lesson, type Notebook, newId } from "./notebook";
import { isSame } from "./same";

/** `baseOf` lends the neuron under a notebook's lessons. */
export type Edit = (
  notebook: Notebook,
  baseOf: (notebook: Notebook) => Promise<Neuron>,
) => Notebook | Promise<Notebook>;

const keeping = (notebook: Notebook, wanted: (lesson: Lesson) => boolean) => ({
  ...notebook,
  lessons: notebook.lessons.filter(wanted),
});

/** A changed base has no other home than a file in the notebook. */
function withChanged(notebook: Notebook, base: Neuron, change: (copy: Neuron) => void): Notebook {
  const copy = base.clone();
  try {
    change(copy);
    const name = notebook.file?.name ?? "the pretrained neuron, edited";
    return { ...notebook, file: { id: newId(), name, bytes: copy.save() } };
  } finally {
    copy.dispose();
  }
}

/** Teaching the same image again replaces its lesson, so the newest word counts. */
export function teach(label: string, image: Float32Array): Edit {
  const lesson = { id: newId(), label, image };
  const differs = (old: Lesson) => !isSame(old.image, image);
  return (notebook) => ({ ...notebook, lessons: [...notebook.lessons.filter(differs), lesson] });
}

export function undoLesson(id: string): Edit {
  return (notebook) => keeping(notebook, (lesson) => lesson.id !== id);
}

export function renameClass(from: string, to: string): Edit {
  return async (notebook, baseOf) => {
    const base = await baseOf(notebook);
    if (from === to) return notebook;
    if (base.labels.includes(to) || notebook.lessons.some(({ label }) => label === to)) {
      throw new Error(`there is a class named “${to}” already`);
    }
    const lessons = notebook.lessons.map((it) => (it.label === from ? { ...it, label: to } : it));
    if (!base.labels.includes(from)) return { ...notebook, lessons };
    return withChanged({ ...notebook, lessons }, base, (copy) => copy.renameLabel(from, to));
  };
}

export function forgetClass(label: string): Edit {
  return async (notebook, baseOf) => {
    const base = await baseOf(notebook);
    const rest = keeping(notebook, (lesson) => lesson.label !== label);
    if (!base.labels.includes(label)) return rest;
    return withChanged(rest, base, (copy) => copy.forgetLabel(label));
  };
}

/** The page after the base's own is that of the lessons. */
export function forgetPage(page: number): Edit {
  return async (notebook, baseOf) => {
    const base = await baseOf(notebook);
    if (page >= base.pages) return { ...notebook, lessons: [] };
    return withChanged(notebook, base, (copy) => copy.forgetPage(page));
  };
}

/** The lessons stay, and are learned again on top of the file's neuron. */
export function openFile(name: string, bytes: Uint8Array): Edit {
  const file = { id: newId(), name, bytes };
  return (notebook) => ({ ...notebook, file });
}

export const reset: Edit = ({ revision }) => ({ revision, lessons: [] });
