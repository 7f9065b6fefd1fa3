// A part's file of results. It is filled in under build/, so a stopped run goes on from there, and
// the last whole results stand until the new ones are whole too.
import { existsSync, readFileSync } from "node:fs";
import { writeAtomically } from "./files.ts";

export interface Table {
  /** The first row is the header. */
  rows: string[][];
  /** Such as the peers' versions. */
  note?: string;
}

export interface Results {
  /** The code that made `ours`. */
  commit: string;
  machine: string;
  tables: Record<string, Table>;
  ours: Record<string, unknown>;
  /** These do not depend on our code, so they are kept from run to run. */
  peers: Record<string, unknown>;
}

export const readResults = (file: string): Results | undefined =>
  existsSync(file) ? JSON.parse(readFileSync(file, "utf8")) : undefined;

/** One line a figure or row keeps a diff readable. */
export function writeResults(file: string, { commit, machine, tables, ours, peers }: Results) {
  const json = JSON.stringify;
  const lines = <Value>(entries: Record<string, Value>, show: (value: Value) => string) =>
    `{${Object.entries(entries).map(([key, value]) => `\n${json(key)}:${show(value)}`)}\n}`;
  const table = ({ rows, note = "" }: Table) =>
    `{"note":${json(note)},"rows":[${rows.map((row) => `\n${json(row)}`)}]}`;
  const head = json({ commit, machine }).slice(0, -1);
  const body = `"tables":${lines(tables, table)},"ours":${lines(ours, json)}`;
  writeAtomically(file, `${head},${body},"peers":${lines(peers, json)}}\n`);
}
