import type { Step } from "atlas-neuron";
import type { PageSummary } from "../bridge/page-summary";
import type { Look, Report } from "./race.worker";
import type { ByRacer } from "./racers";

export interface Batch extends Step, Pick<Report, "seconds" | "ratio"> {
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
  const { step, seconds, ratio, floats } = report;
  const pages = [...history.pages];
  for (const [page, summary] of report.pages) pages[page] = { world, ...pages[page], ...summary };
  const batch = { ...step, number: history.batches.length + 1, world, seconds, ratio };
  return { ...history, batches: [...history.batches, batch], pages, floats };
}

export function withAccuracy(history: History, index: number, accuracy: ByRacer): History {
  const test = { after: history.batches.length, accuracy };
  const worlds = history.worlds.map((world, at) =>
    at === index ? { ...world, tests: [...world.tests, test] } : world,
  );
  return { ...history, worlds };
}

/** The world whose accuracy is most out of date, if any is. */
export function stalestWorld({ worlds, batches }: History): number | undefined {
  const measured = worlds.map(({ tests }) => tests.at(-1)?.after ?? 0);
  const oldest = Math.min(...measured);
  return oldest < batches.length ? measured.indexOf(oldest) : undefined;
}
