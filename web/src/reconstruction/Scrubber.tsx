import { useEffect, useState } from "preact/hooks";
import { Button, PlayButton } from "../ui/Button";
import { nameOfStep } from "./standing";

/** The first directions change the picture most, so they stay longest. */
const pause = (step: number) => 90 + 700 / (1 + step / 2);

interface Props {
  step: number;
  last: number;
  onStep: (step: number) => void;
}

export function Scrubber({ step, last, onStep }: Props) {
  const [playing, setPlaying] = useState(false);

  useEffect(() => {
    if (step >= last) setPlaying(false);
    if (!playing || step >= last) return;
    const timer = setTimeout(() => onStep(step + 1), pause(step));
    return () => clearTimeout(timer);
  }, [playing, step, last, onStep]);

  function toggle() {
    if (step >= last) onStep(0);
    setPlaying(!playing);
  }

  function seek(to: number) {
    setPlaying(false);
    onStep(to);
  }

  return (
    <div class="scrubber controls">
      <PlayButton playing={playing} onClick={toggle} />
      <Button
        compact
        label="Previous direction"
        icon="back"
        disabled={step === 0}
        onClick={() => seek(step - 1)}
      />
      <input
        type="range"
        aria-label="Directions used"
        aria-valuetext={nameOfStep(step)}
        max={last}
        value={step}
        onInput={(event) => seek(event.currentTarget.valueAsNumber)}
      />
      <Button
        compact
        label="Next direction"
        icon="forward"
        disabled={step >= last}
        onClick={() => seek(step + 1)}
      />
    </div>
  );
}
