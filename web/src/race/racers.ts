export const RACERS = ["sgd", "replay", "neuron"] as const;

export type Racer = (typeof RACERS)[number];

/** One figure for each racer. */
export type ByRacer = Record<Racer, number>;

export const RACER_NAMES: Record<Racer, string> = {
  sgd: "Network",
  replay: "DER++",
  neuron: "Neuron",
};
