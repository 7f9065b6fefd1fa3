// The file that the build makes of bench/continual/results. Rows are keyed "BENCHMARK/ROW".

export const RESULTS_FILE = "data/results.json";

/** The rows whose leads the page shows, and the rows that they can be compared with. */
export const LEADERS = ["atlas", "atlas-plus"] as const;
export const RIVALS = [
  "lookup-landmarks-256",
  "derpp-buffer-5120",
  "derpp-buffer-500",
  "joint",
] as const;

export interface Figures {
  accuracy: number;
  std?: number;
  floats?: number;
}

export interface Measured extends Figures {
  floats: number;
  seeds: number;
  /** The accuracy over the worlds so far, after each. */
  curve?: number[];
  /** For the leaders: the mean lead in accuracy over each rival, paired by seed. */
  leads?: Partial<Record<string, number>>;
}

export interface Results {
  ours: Partial<Record<string, Measured>>;
  published: Partial<Record<string, Figures & { source: string }>>;
}
