import { brightest, Pixels } from "../ui/Pixels";
import type { Pair } from "./comparison";
import { atStep } from "./steps";

interface Props {
  pair: Pair;
  step: number;
  labels: string[];
  isStandIn: boolean;
  /** The pretrained neuron straightens its input. One from a file may. */
  isFromFile: boolean;
  onChoose: (side: 0 | 1, label: string) => void;
}

/** The input, and beside it each chart's reconstruction above what it leaves over. */
export function Rebuilds({ pair, step, labels, isStandIn, isFromFile, onChoose }: Props) {
  const { input } = pair[0];
  const full = brightest(input);
  return (
    <div class="rebuilds">
      <div>
        <p class="heading">{isStandIn ? "A sample" : "Your drawing"}</p>
        <Pixels image={input} label="The digit as the neuron takes it" />
        <p class="quiet">As input, {isFromFile && "perhaps "}straightened</p>
        <ul class="leftover-key">
          <li class="key">
            <i /> ink it missed
          </li>
          <li class="key">
            <i class="added" /> ink it added
          </li>
        </ul>
      </div>
      {([0, 1] as const).map((side) => {
        const { label } = pair[side];
        const { reconstruction, leftover, unexplained } = atStep(pair[side], step);
        return (
          <div key={side} class={`side-${side}`}>
            <select
              aria-label={side === 0 ? "First class" : "Second class"}
              value={label}
              onChange={(event) => onChoose(side, event.currentTarget.value)}
            >
              {labels.map((each) => (
                <option key={each} value={each}>
                  {each}
                </option>
              ))}
            </select>
            <Pixels image={reconstruction} full={full} label={`Rebuilt by the chart of ${label}`} />
            <p class="quiet">Rebuilt by the chart of {label}</p>
            <Pixels
              image={leftover}
              full={full}
              signed
              label={`Left over by the chart of ${label}`}
            />
            <p>
              <span class="quiet">Left over</span>{" "}
              <strong data-testid="unexplained">{unexplained.toFixed(4)}</strong>
            </p>
          </div>
        );
      })}
    </div>
  );
}
