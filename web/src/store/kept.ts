// What a page keeps in a `Store`. All of it is plain data that is never changed in place.
import { type History, redo, startHistory, undo } from "../history/history";

export type Id = number;

/** Random, so that two tabs need not agree on the next one. */
export const newId = (): Id =>
  Number((crypto.getRandomValues(new BigUint64Array(1))[0] as bigint) >> 11n);

/** A visitor's work, with its steps for Undo. It is written whole at each change. */
export interface KeptProject<State = unknown> {
  id: Id;
  created: number;
  /** It is then in the bin, from where it can be restored. */
  deleted?: boolean;
  history: History<State>;
  /** Counts the times that it was stored, so that a tab can tell whether another has written. */
  revision: number;
}

/** Something large, such as a picture. States name it by its id, and it is written once. */
export interface KeptExample {
  id: Id;
  content: unknown;
}

/**
 * It is applied again when it is stored, to what another tab may have written meanwhile. So it must
 * not throw, and must cope with things that are no longer there.
 */
export type Change<Project> = (project: Project) => Project;

const ofHistory =
  (move: (history: History<unknown>) => History<unknown>) =>
  <Project extends KeptProject>(project: Project): Project => ({
    ...project,
    history: move(project.history),
  });

export const undoStep = ofHistory(undo);
export const redoStep = ofHistory(redo);
export const forgetSteps = ofHistory(({ present }) => startHistory(present));
