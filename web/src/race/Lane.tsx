import { count, megabytes, percent } from "../ui/format";
import type { Point } from "../ui/Plot";
import { inColourOf } from "../ui/world-colours";
import { RACER_NAMES, type Racer } from "./racers";
import type { Run } from "./run";
import { Timeline } from "./Timeline";

function method(racer: Racer, { setup }: Run) {
  return {
    sgd: "Plain gradient descent",
    replay: `Replays ${count(setup.buffer)} old images`,
    neuron: "Forks a page for each world",
  }[racer];
}

/** One racer: its accuracy in each world over time, and its memory. */
export function Lane({ racer, run }: { racer: Racer; run: Run }) {
  const { worlds, floats } = run.history.value;
  const curves = worlds.map(({ tests }) =>
    tests.map(({ after, accuracy }): Point => [after, accuracy[racer]]),
  );
  const latest = curves.flatMap((curve) => curve.at(-1)?.[1] ?? []);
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
          curves.map((curve, world) => {
            const end = curve.at(-1);
            return (
              <g key={world} style={inColourOf(world)}>
                <path class="curve" d={path(curve)} />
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
