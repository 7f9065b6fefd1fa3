import "./controls.css";
import { Button, PlayButton } from "../ui/Button";
import { Narration } from "./Narration";
import type { Race } from "./race";
import { SwapButton } from "./Swap";
import { swapsLabels } from "./worlds";

/** One bar for every figure that shows the run. It stays on screen beside them. */
export function Controls({ race }: { race: Race }) {
  const run = race.run.value;
  const playing = run.playing.value;
  const disabled = run.exhausted.value && !playing;
  return (
    <fieldset class="transport" aria-label="Training" aria-busy={run.busy.value && !playing}>
      <div class="controls">
        <PlayButton
          playing={playing}
          disabled={disabled}
          onClick={() => (playing ? run.pause() : run.play())}
        />
        <Button label="Step" icon="step" disabled={disabled} onClick={() => run.step()} />
        {swapsLabels(run.setup) ? (
          <SwapButton race={race} />
        ) : (
          <Button
            label="New world"
            icon="plus"
            disabled={!run.canAddWorld.value}
            onClick={() => run.addWorld()}
          />
        )}
        <Button label="Reset" icon="restart" onClick={() => race.reset()} />
      </div>
      <Narration race={race} />
    </fieldset>
  );
}
