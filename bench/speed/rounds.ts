// Both sides of a ratio take turns, so that a slow spell of the machine hits them alike.
import { ours } from "../harness/part.ts";
import { median } from "../harness/statistics.ts";

/** The fewest whose median one slow measurement cannot decide. */
const ROUNDS = 3;

/** Returns a function that gives the median over the rounds of any figure or ratio. */
export async function inTurns<Name extends string, Figures>(
  trials: Record<Name, () => Figures | Promise<Figures>>,
  title = "all",
) {
  const rounds: Record<Name, Figures>[] = [];
  for (let round = 1; round <= ROUNDS; round++) {
    const measure = async () => {
      const all = {} as Record<Name, Figures>;
      for (const name of Object.keys(trials) as Name[]) all[name] = await trials[name]();
      return all;
    };
    rounds.push(await ours(`${title}, round ${round}`, measure));
  }
  return (figure: (round: Record<Name, Figures>) => number) => median(rounds.map(figure));
}
