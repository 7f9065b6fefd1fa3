import "./atlas.css";
import { useAutoplay } from "../race/autoplay";
import type { Race } from "../race/race";
import { Familiarity } from "./Familiarity";
import { Pages } from "./Pages";
import { Weights } from "./Weights";

export function AtlasFigure({ race }: { race: Race }) {
  const run = race.run.value;
  const box = useAutoplay(race);
  return (
    <div class="halves" ref={box}>
      <div class="traces">
        <Familiarity run={run} />
        <Weights run={run} />
      </div>
      <Pages run={run} />
    </div>
  );
}
