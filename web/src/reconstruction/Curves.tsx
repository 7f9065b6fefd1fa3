import { Plot } from "../ui/Plot";
import type { Pair } from "./comparison";
import { atStep, curveOf, lastStep, leader, overtakingStep } from "./steps";

/** As many as fit in half a phone's plot. The whole name is in the sentence beside it. */
const MOST_LETTERS = 16;

function shortened(name: string) {
  const letters = [...name];
  return letters.length > MOST_LETTERS ? `${letters.slice(0, MOST_LETTERS - 1).join("")}…` : name;
}

/** Each chart's unexplained distance against the number of directions it has used. */
export function Curves({ pair, step }: { pair: Pair; step: number }) {
  const last = lastStep(pair);
  const highest = Math.max(...pair.flatMap((each) => each.unexplained));
  const overtaking = overtakingStep(pair);
  const winner = leader(pair, last);
  /** Text runs towards the middle, where there is room. */
  const anchorAt = (at: number) => (at > last / 2 ? "end" : "start");

  return (
    <div class="curves">
      <p class="heading">Unexplained distance</p>
      <Plot
        label="The unexplained distance of both charts after each direction"
        height={296}
        x={{ domain: [0, last], format: (tick) => (tick === 0 ? "mean" : String(tick)) }}
        y={{ domain: [0, highest], format: String }}
        xTitle="directions used"
      >
        {({ x, y, top, bottom, path }) => (
          <>
            <line class="rule" x1={x(step)} x2={x(step)} y1={top} y2={bottom} />
            {pair.map((explanation, side) => {
              const points = curveOf(explanation, last);
              const now = y(atStep(explanation, step).unexplained);
              const below = explanation === leader(pair, step);
              return (
                <g key={side} class={`side-${side}`}>
                  <path class="curve ahead" d={path(points)} />
                  <path class="curve" d={path(points.slice(0, step + 1))} />
                  <circle class="dot" cx={x(step)} cy={now} r={5} />
                  <text
                    class="note name"
                    x={x(step)}
                    dx={step > last / 2 ? -6 : 6}
                    y={now + (below ? 18 : -8)}
                    text-anchor={anchorAt(step)}
                  >
                    {shortened(explanation.label)}
                  </text>
                </g>
              );
            })}
            {overtaking > 0 && (
              <g class="overtaking" transform={`translate(${x(overtaking)} 0)`}>
                <line y1={top - 4} y2={y(atStep(winner, overtaking).unexplained)} />
                <text class="note" y={top - 8} text-anchor={anchorAt(overtaking)}>
                  {shortened(winner.label)} overtakes
                </text>
              </g>
            )}
          </>
        )}
      </Plot>
    </div>
  );
}
