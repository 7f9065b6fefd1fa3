import { count, megabytes, percent } from "../ui/format";
import type { Point } from "../ui/Plot";
import { inColourOf } from "../ui/world-colours";
import { stretchesOf } from "./plan";
import { RACER_NAMES, type Racer } from "./racers";
import type { Run } from "./run";
import { Timeline } from "./Timeline";
import { swapsLabels } from "./worlds";

function method(racer: Racer, { setup }: Run) {
  return {
    sgd: "Plain gradient descent",
    replay: `Replays ${count(setup.buffer)} old images`,
    neuron: swapsLabels(setup) ? "Follows what labels mean" : "Forks pages for new worlds",
  }[racer];
}

/** One for each world. Swapped labels are right only while they hold, so there one for each visit. */
function curvesOf(racer: Racer, run: Run) {
  const { worlds } = run.history.value;
  const spans = swapsLabels(run.setup)
    ? stretchesOf(run.plan.value)
    : worlds.map((_, world) => ({ world, start: 0, batches: Infinity }));
  return spans.map(({ world, start, batches }) => ({
    world,
    points: (worlds[world]?.tests ?? [])
      .filter(({ after }) => after >= start && after <= start + batches)
      .map(({ after, accuracy }): Point => [after, accuracy[racer]]),
  }));
}

/** One racer: its accuracy in each world over time, and its memory. */
export function Lane({ racer, run }: { racer: Racer; run: Run }) {
  const { floats } = run.history.value;
  const curves = curvesOf(racer, run);
  const ends = curves.flatMap(({ points }) => points.at(-1)?.[1] ?? []);
  const latest = swapsLabels(run.setup) ? ends.slice(-1) : ends;
  const mean = latest.reduce((sum, accuracy) => sum + accuracy, 0) / latest.length;
  const share = floats ? floats[racer] / Math.max(...Object.values(floats)) : 0;

  return (
    <div class="lane" data-testid={racer}>
      <p class="racer">
        <span>
          <strong>{RACER_NAMES[racer]}</strong>
          <span class="quiet">{method(racer, run)}</span>
        </span>
        <span class="mean" data-testid="mean">
          {latest.length > 0 && percent(mean)}
        </span>
      </p>
      <Timeline
        label={`${RACER_NAMES[racer]}: each world's test accuracy over time`}
        run={run}
        height={220}
        y={{ domain: [0, 1], ticks: [0, 0.5, 1], format: (tick) => percent(tick) }}
      >
        {({ x, y, path }) =>
          curves.map(({ world, points }, index) => {
            const end = points.at(-1);
            return (
              <g key={index} style={inColourOf(world)}>
                <path class="curve" d={path(points)} />
                {end && (
                  <g class="badge" transform={`translate(${x(end[0])} ${y(end[1])})`}>
                    <circle r={6.5} />
                    <text dy="0.35em">{world + 1}</text>
                  </g>
                )}
              </g>
            );
          })
        }
      </Timeline>
      <p class="memory">
        <span class="quiet">Memory</span>
        <span class="gauge">
          <i style={{ width: percent(share, 1) }} />
        </span>
        <span data-testid="memory">
          {floats && megabytes(floats[racer] * Float32Array.BYTES_PER_ELEMENT)}
        </span>
      </p>
    </div>
  );
}
