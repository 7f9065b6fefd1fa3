import "./training.css";
import type { Preset } from "atlas-neuron";
import { useState } from "preact/hooks";
import { Accuracy } from "./Accuracy";
import { Controls } from "./Controls";
import { Familiarity } from "./Familiarity";
import { Narration } from "./Narration";
import { Pages } from "./Pages";
import { Run } from "./run";
import { Worlds } from "./Worlds";

export function TrainingFigure() {
  const [run, setRun] = useState(() => new Run("plus"));
  const history = run.history.value;

  function reset(preset: Preset) {
    run.close();
    setRun(new Run(preset));
  }

  return (
    <div class="training" aria-busy={run.busy.value && !run.playing.value}>
      <Controls run={run} onReset={reset} />
      <Narration run={run} />
      <div class="panels">
        <Familiarity history={history} />
        <Accuracy history={history} />
        <Pages history={history} />
        <Worlds worlds={history.worlds} />
      </div>
    </div>
  );
}
