import type { Step } from "atlas-neuron";
import type { Lesson } from "./trainer.worker";

/** How many batches the plots show, and so how many are remembered. */
export const WINDOW = 120;

export interface Batch extends Step {
  /** Counted from 1. */
  number: number;
  world: number;
  seconds: number;
}

export interface World {
  specimen: Float32Array;
  /** How many batches had been shown when this world began. */
  start: number;
  /** Test accuracy against batches shown. */
  accuracy: [number, number][];
}

export type Page = Lesson["page"] & {
  /** The world that was showing when the page opened. It gives the page its colour. */
  world: number;
};

/** Everything the figure shows of one run. Each function below returns a new one. */
export interface History {
  shown: number;
  floats: number;
  batches: Batch[];
  worlds: World[];
  pages: Page[];
}

export const EMPTY: History = { shown: 0, floats: 0, batches: [], worlds: [], pages: [] };

export function withWorld(history: History, specimen: Float32Array): History {
  const world = { specimen, start: history.shown, accuracy: [] };
  return { ...history, worlds: [...history.worlds, world] };
}

export function withLesson(history: History, { step, seconds, floats, page }: Lesson): History {
  const shown = history.shown + 1;
  const world = history.worlds.length - 1;
  const pages = [...history.pages];
  pages[step.page] = { world, ...pages[step.page], ...page };
  const batches = [...history.batches, { ...step, number: shown, world, seconds }].slice(-WINDOW);
  return { ...history, shown, floats, batches, pages };
}

export function withAccuracy(history: History, index: number, accuracy: number): History {
  const measured = (world: World): World => ({
    ...world,
    accuracy: [...world.accuracy.slice(-WINDOW), [history.shown, accuracy]],
  });
  const worlds = history.worlds.map((world, at) => (at === index ? measured(world) : world));
  return { ...history, worlds };
}

/** The world whose accuracy is most out of date, if any is. */
export function stalestWorld({ worlds, shown }: History): number | undefined {
  const measured = worlds.map(({ accuracy }) => accuracy.at(-1)?.[0] ?? 0);
  const oldest = Math.min(...measured);
  return oldest < shown ? measured.indexOf(oldest) : undefined;
}
