import type { Preset } from "atlas-neuron";
import { Button, PlayButton } from "../ui/Button";
import type { Run } from "./run";

export function Controls({ run, onReset }: { run: Run; onReset: (preset: Preset) => void }) {
  const exhausted = run.exhausted.value;
  return (
    <div class="controls">
      <PlayButton playing={run.playing.value} disabled={exhausted} onClick={() => run.toggle()} />
      <Button label="Step" icon="forward" disabled={exhausted} onClick={() => run.step()} />
      <Button
        label="New world"
        icon="plus"
        disabled={!run.canAddWorld.value}
        onClick={() => run.addWorld()}
      />
      <div class="controls restart">
        <select
          aria-label="Preset"
          value={run.preset}
          onChange={(event) => onReset(event.currentTarget.value === "paper" ? "paper" : "plus")}
        >
          <option value="plus">Improved (plus)</option>
          <option value="paper">As published (paper)</option>
        </select>
        <Button label="Reset" icon="undo" onClick={() => onReset(run.preset)} />
      </div>
    </div>
  );
}
