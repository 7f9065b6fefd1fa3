import "./atlas.css";
import type { Race } from "../race/race";
import { Familiarity } from "./Familiarity";
import { Pages } from "./Pages";
import { Weights } from "./Weights";

export function AtlasFigure({ race }: { race: Race }) {
  const run = race.run.value;
  return (
    <div class="halves">
      <div class="traces">
        <Familiarity run={run} />
        <Weights run={run} />
      </div>
      <Pages run={run} />
    </div>
  );
}
