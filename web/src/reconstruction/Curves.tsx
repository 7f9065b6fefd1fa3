import { type Frame, Plot } from "../ui/Plot";
import { spread } from "../ui/spread";
import type { Pair } from "./comparison";
import { atStep, curveOf, lastStep, leader, overtakingStep } from "./steps";

/** As many as fit in half a phone's plot. The whole name stands under its reconstruction. */
const MOST_LETTERS = 16;

function shortened(name: string) {
  const letters = [...name];
  return letters.length > MOST_LETTERS ? `${letters.slice(0, MOST_LETTERS - 1).join("")}…` : name;
}

/** Text runs towards the middle, where there is room. */
const anchorAt = (step: number, last: number) => (step > last / 2 ? "end" : "start");

const NAME_HEIGHT = 18;

/** Above the upper dot and below the lower, but never down among the axis's numbers. */
function Names(props: { pair: Pair; step: number; frame: Pick<Frame, "x" | "y" | "bottom"> }) {
  const {
    pair,
    step,
    frame: { x, y, bottom },
  } = props;
  const anchor = anchorAt(step, lastStep(pair));
  const wanted = pair.map(
    (it) => y(atStep(it, step).unexplained) + (it === leader(pair, step) ? NAME_HEIGHT : -8),
  );
  const places = spread(wanted, NAME_HEIGHT, bottom - 4);
  return pair.map(({ label }, side) => (
    <text
      key={side}
      class={`note name side-${side}`}
      x={x(step)}
      dx={anchor === "end" ? -8 : 8}
      y={places[side]}
      text-anchor={anchor}
    >
      {shortened(label)}
    </text>
  ));
}

/** Each chart's unexplained distance against the number of directions it has used. */
export function Curves({ pair, step }: { pair: Pair; step: number }) {
  const last = lastStep(pair);
  const highest = Math.max(...pair.flatMap((each) => each.unexplained));
  const overtaking = overtakingStep(pair);
  const winner = leader(pair, last);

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
              return (
                <g key={side} class={`side-${side}`}>
                  <path class="curve ahead" d={path(points)} />
                  <path class="curve" d={path(points.slice(0, step + 1))} />
                  <circle class="dot" cx={x(step)} cy={now} r={5} />
                </g>
              );
            })}
            <Names pair={pair} step={step} frame={{ x, y, bottom }} />
            {overtaking > 0 && (
              <g class="overtaking" transform={`translate(${x(overtaking)} 0)`}>
                <line y1={top - 4} y2={y(atStep(winner, overtaking).unexplained)} />
                <text class="note" y={top - 8} text-anchor={anchorAt(overtaking, last)}>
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
