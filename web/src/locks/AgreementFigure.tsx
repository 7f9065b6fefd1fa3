import { Live } from "../ui/Live";
import { LEVELS } from "./levels";
import { Slider } from "./Slider";
import { Tile } from "./Tile";
import type { Trainer } from "./trainer";

export function AgreementFigure({ trainer }: { trainer: Trainer }) {
  const parse = trainer.agreement.value;
  return (
    <div class="stack">
      <Live stale={trainer.lags(trainer.agreement)} class="levels">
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
          value={trainer.rounds.value}
          max={8}
          step={1}
          format={String}
          onInput={(value) => {
            trainer.rounds.value = value;
          }}
        />
      </div>
    </div>
  );
}
