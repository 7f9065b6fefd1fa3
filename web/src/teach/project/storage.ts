import { Database } from "../../store/database";
import type { Store } from "../../store/store";
import { type Example, examplesWithinReach, type Project } from "./project";

export const database = new Database<Project, Example>({
  name: "atlas-neuron-teach",
  version: 1,
  examplesOf: examplesWithinReach,
  trimmed: ({ embedding: _, original: __, ...example }) => example,
});

export type ProjectStore = Store<Project, Example>;
