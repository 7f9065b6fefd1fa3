export interface Guess {
  label: string;
  confidence: number;
}

export type Contender = (
  rows: Float32Array[],
  labels: string[],
  asked: Float32Array[],
) => Promise<Guess[]>;

/** By name, and then by setting. */
export type Peers = Record<string, Record<string, Contender>>;
