// The file that the build makes of results/. Rows are keyed "BENCHMARK/ROW", as the files there.

export const RESULTS_FILE = "data/results.json";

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
}

export interface Results {
  ours: Partial<Record<string, Measured>>;
  published: Partial<Record<string, Figures & { source: string }>>;
}
