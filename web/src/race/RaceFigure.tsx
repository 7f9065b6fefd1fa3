import "./race.css";
import { useAutoplay } from "./autoplay";
import { Lane } from "./Lane";
import { LANES, type Race } from "./race";
import { RACERS } from "./racers";
import { Settings } from "./Settings";
import { Swap } from "./Swap";
import { Worlds } from "./Worlds";

export function RaceFigure({ race }: { race: Race }) {
  const run = race.run.value;
  const lanes = useAutoplay(race);
  return (
    <div class="race">
      <div class="lanes" id={LANES} ref={lanes}>
        {RACERS.map((racer) => (
          <Lane key={racer} racer={racer} run={run} />
        ))}
      </div>
      <div class="pit">
        <div>
          <Worlds run={run} />
          <Swap race={race} lanes={lanes} />
        </div>
        <Settings race={race} />
      </div>
    </div>
  );
}
