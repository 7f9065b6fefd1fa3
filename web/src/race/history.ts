import type { Step } from "atlas-neuron";
import type { PageSummary } from "../bridge/page-summary";
import type { Look, Report } from "./race.worker";
import type { ByRacer, Racer } from "./racers";

export interface Batch extends Step, Pick<Report, "seconds" | "ratio" | "waiting"> {
  /** Counted from 1. */
  number: number;
  world: number;
}

export interface World extends Look {
  /** Test accuracy, after so many batches. */
  tests: { after: number; accuracy: ByRacer }[];
}

export interface Page extends PageSummary {
  /** The world that was showing when the page opened. It gives the page its colour. */
  world: number;
}

/** Everything the figures show of one run. Each function below returns a new one. */
export interface History {
  batches: Batch[];
  worlds: World[];
  pages: Page[];
  floats?: ByRacer;
}

export const EMPTY: History = { batches: [], worlds: [], pages: [] };

export function withWorld(history: History, look: Look): History {
  return { ...history, worlds: [...history.worlds, { ...look, tests: [] }] };
}

export function withBatch(history: History, world: number, report: Report): History {
  const { step, seconds, ratio, waiting, floats } = report;
  const pages = [...history.pages];
  for (const [page, summary] of report.pages) pages[page] = { world, ...pages[page], ...summary };
  const batch = { ...step, number: history.batches.length + 1, world, seconds, ratio, waiting };
  return { ...history, batches: [...history.batches, batch], pages, floats };
}

export function withAccuracy(history: History, index: number, accuracy: ByRacer): History {
  const test = { after: history.batches.length, accuracy };
  const worlds = history.worlds.map((world, at) =>
    at === index ? { ...world, tests: [...world.tests, test] } : world,
  );
  return { ...history, worlds };
}

/** A world is tested before its first batch too, where its curve starts. That alone is no result. */
export const wasShown = ({ batches }: History, world: number) =>
  batches.some((batch) => batch.world === world);

/** The latest, if the learners have been shown that world. */
export const accuracyIn = (history: History, world: number) =>
  wasShown(history, world) ? history.worlds[world]?.tests.at(-1)?.accuracy : undefined;

/** The mean over the worlds shown. Of worlds that contradict each other, only the last one counts. */
export function overallAccuracy(history: History, racer: Racer, onlyLastWorld: boolean) {
  const batches = onlyLastWorld ? history.batches.slice(-1) : history.batches;
  const worlds = [...new Set(batches.map(({ world }) => world))];
  const each = worlds.flatMap((world) => accuracyIn(history, world)?.[racer] ?? []);
  return each.length > 0 ? each.reduce((sum, one) => sum + one) / each.length : undefined;
}

/** Of the worlds shown and the `next`, the one whose accuracy is most out of date, if any is. */
export function stalestWorld(history: History, next: number): number | undefined {
  const { worlds, batches } = history;
  const measured = worlds.map(({ tests }, world) =>
    world === next || wasShown(history, world) ? (tests.at(-1)?.after ?? 0) : Infinity,
  );
  const oldest = Math.min(...measured);
  return oldest < batches.length ? measured.indexOf(oldest) : undefined;
}
