import "./reconstruction.css";
import { useState } from "preact/hooks";
import type { Reader } from "../reading/reader";
import { Curves } from "./Curves";
import type { Comparison } from "./comparison";
import { Rebuilds } from "./Rebuilds";
import { nameOfStep, Scrubber } from "./Scrubber";
import { lastStep, leader } from "./steps";

export function ReconstructionFigure(props: { comparison: Comparison; reader: Reader }) {
  const { comparison, reader } = props;
  const [wanted, setWanted] = useState(0);
  const pair = comparison.pair.value;
  if (!pair) return <p class="reconstruction-waiting quiet">This figure waits for the neuron.</p>;

  const last = lastStep(pair);
  const step = Math.min(wanted, last);
  return (
    <div class="reconstruction">
      <Rebuilds
        pair={pair}
        step={step}
        labels={reader.labels.value}
        isStandIn={comparison.isStandIn.value}
        onChoose={(side, label) => comparison.choose(side, label)}
      />
      <Scrubber step={step} last={last} onStep={setWanted} />
      <p class="standing" data-testid="standing">
        With {nameOfStep(step)}, the chart of <strong>{leader(pair, step).label}</strong> is closer.
      </p>
      <Curves pair={pair} step={step} />
    </div>
  );
}
