import { Live } from "../ui/Live";
import { LEVELS } from "./levels";
import { Slider } from "./Slider";
import type { Studio } from "./studio";
import { Tile } from "./Tile";

export function AgreementFigure({ studio }: { studio: Studio }) {
  const parse = studio.agreement.value;
  return (
    <div class="stack">
      <Live stale={studio.lags(studio.agreement)} class="levels">
        <div>
          <Tile shown={parse?.seen} label="The picture" />
          It sees
        </div>
        {LEVELS.map((level) => (
          <div key={level}>
            <Tile shown={parse?.islands[level - 1]} label={`The vectors on level ${level}`} />
            Level {level}
          </div>
        ))}
      </Live>
      <div class="halves">
        <Slider
          label="Rounds"
          value={studio.rounds.value}
          max={8}
          step={1}
          format={String}
          onInput={(value) => {
            studio.rounds.value = value;
          }}
        />
      </div>
    </div>
  );
}
