import "./reconstruction.css";
import { useMemo, useState } from "preact/hooks";
import type { Reader } from "../reading/reader";
import { SampleDigits } from "../reading/SampleDigits";
import { Live } from "../ui/Live";
import { Contenders } from "./Contenders";
import { Curves } from "./Curves";
import { Comparison } from "./comparison";
import { Rebuilds } from "./Rebuilds";
import { Scrubber } from "./Scrubber";
import { nameOfStep, whyNotTheClosest } from "./standing";
import { lastStep, leader } from "./steps";
import { Tally } from "./Tally";

export function ReconstructionFigure({ reader }: { reader: Reader }) {
  const comparison = useMemo(() => new Comparison(reader), [reader]);
  const [wanted, setWanted] = useState(0);
  const [contents, reasons] = [reader.contents.value, comparison.reasons.value];
  const pair = comparison.pair.value;
  if (!contents || !reasons || !pair) {
    return (
      <p class="waiting reconstruction-waiting">This figure waits for a neuron with two classes.</p>
    );
  }

  const stale = comparison.reasons.stale.value;
  const last = lastStep(pair);
  const step = Math.min(wanted, last);
  return (
    <div class="why">
      <SampleDigits drawing={reader.drawing} />
      <Live stale={stale} class="reconstruction">
        <Rebuilds
          pair={pair}
          step={step}
          labels={contents.labels}
          isStandIn={!reader.drawing.finished.value}
          isFromFile={contents.fileName !== undefined}
          onChoose={(side, label) => comparison.choose(side, label)}
        />
        <Scrubber step={step} last={last} onStep={setWanted} />
        <p class="standing" data-testid="standing">
          With {nameOfStep(step)}, the chart of <strong>{leader(pair, step).label}</strong> is
          closer. {whyNotTheClosest(pair, reasons.answer, step)}
        </p>
        <Curves pair={pair} step={step} />
      </Live>
      <Live stale={stale} class="halves">
        <Tally pair={pair} />
        <Contenders contenders={reasons.contenders} contents={contents} />
      </Live>
    </div>
  );
}
