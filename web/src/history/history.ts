// Undo and redo, for any state that is never changed in place. A history is plain data, so it can
// be stored or sent to a worker. States share what they have in common, in storage too.

export interface Step<State> {
  /** What the visitor did, as a sentence: "Forgot the class “7”." */
  what: string;
  /** Where undoing or redoing it leads. */
  state: State;
}

export interface History<State> {
  present: State;
  /** The last of each is the next to be taken. */
  past: Step<State>[];
  future: Step<State>[];
}

/** What Undo and Redo would take back and bring back, if anything. */
export interface Moves {
  undo?: string;
  redo?: string;
}

export const MOST_STEPS = 100;

export const startHistory = <State>(present: State): History<State> => ({
  present,
  past: [],
  future: [],
});

/** A change that changes nothing is no step, so pressing twice needs only one Undo. */
export function record<State>(history: History<State>, what: string, next: State): History<State> {
  if (next === history.present) return history;
  const past = [...history.past, { what, state: history.present }].slice(-MOST_STEPS);
  return { present: next, past, future: [] };
}

export function undo<State>(history: History<State>): History<State> {
  const step = history.past.at(-1);
  if (!step) return history;
  return {
    present: step.state,
    past: history.past.slice(0, -1),
    future: [...history.future, { what: step.what, state: history.present }],
  };
}

const mirrored = <State>({ present, past, future }: History<State>) => ({
  present,
  past: future,
  future: past,
});

export const redo = <State>(history: History<State>): History<State> =>
  history.future.length === 0 ? history : mirrored(undo(mirrored(history)));

/** Drops the oldest steps until the past `fits`. The latest step always stays. */
export function trim<State>(history: History<State>, fits: (past: State[]) => boolean) {
  let { past } = history;
  while (past.length > 1 && !fits(past.map(({ state }) => state))) past = past.slice(1);
  return past === history.past ? history : { ...history, past };
}

export const movesOf = ({ past, future }: History<unknown>): Moves => ({
  undo: past.at(-1)?.what,
  redo: future.at(-1)?.what,
});
