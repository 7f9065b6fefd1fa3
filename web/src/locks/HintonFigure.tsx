import { useSignal } from "@preact/signals";
import { Select } from "../ui/Select";
import { Transport } from "./TrainingFigure";
import type { Trainer } from "./trainer";

/** A square for each weight, with an area that is its size. */
function Hinton({
  weights = new Float32Array(1),
  title,
}: {
  weights?: Float32Array;
  title: string;
}) {
  const side = Math.sqrt(weights.length);
  const squares = (sign: number) =>
    Array.from(weights, (weight, at) => {
      if (sign * weight <= 0) return "";
      const size = 0.92 * Math.sqrt(Math.min(sign * weight, 1));
      const [x, y] = [at % side, Math.floor(at / side)].map((cell) =>
        (cell + (1 - size) / 2).toFixed(2),
      );
      const edge = size.toFixed(2);
      return `M${x} ${y}h${edge}v${edge}h-${edge}z`;
    }).join("");
  return (
    <div>
      <svg viewBox={`0 0 ${side} ${side}`} role="img" aria-label={`Hinton diagram: ${title}`}>
        <path d={squares(1)} fill="#fff" />
        <path d={squares(-1)} fill="#111" />
      </svg>
      {title}
    </div>
  );
}

export function HintonFigure({ trainer }: { trainer: Trainer }) {
  const pair = useSignal(0);
  const alignment = trainer.alignment.value?.[pair.value];
  return (
    <div class="stack hintons">
      <div class="levels">
        <Hinton weights={alignment?.up} title="Bottom-up" />
        <Hinton weights={alignment?.down} title="Top-down" />
        <Hinton weights={alignment?.product} title="Their product" />
      </div>
      <div class="controls spread">
        <Select
          label="Between levels"
          value={pair.value}
          choices={[0, 1, 2, 3]}
          nameOf={(below) => `${below + 1} and ${below + 2}`}
          onChange={(value) => {
            pair.value = value;
          }}
        />
        <p>
          Distance from the identity:{" "}
          <b data-testid="misalignment">{alignment?.misalignment.toFixed(2)}</b>
        </p>
      </div>
      <Transport trainer={trainer} />
    </div>
  );
}
