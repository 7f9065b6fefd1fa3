import { count, megabytes, percent } from "../ui/format";
import type { Frame, Point } from "../ui/Plot";
import { inColourOf } from "../ui/world-colours";
import { BADGE_RADIUS, placeBadges } from "./badges";
import { overallAccuracy, wasShown } from "./history";
import { cut, stretchesOf } from "./plan";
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
  const history = run.history.value;
  const { worlds, batches: shown } = history;
  const spans = swapsLabels(run.setup)
    ? stretchesOf(cut(run.plan.value, shown.length))
    : [...worlds.keys()]
        .filter((world) => wasShown(history, world))
        .map((world) => ({ world, start: 0, batches: Infinity }));
  return spans.map(({ world, start, batches }) => ({
    world,
    points: (worlds[world]?.tests ?? [])
      .filter(({ after }) => after >= start && after <= start + batches)
      .map(({ after, accuracy }): Point => [after, accuracy[racer]]),
  }));
}

function Badges({ curves, frame }: { curves: ReturnType<typeof curvesOf>; frame: Frame }) {
  const inPixels = ([after, accuracy]: Point): Point => [frame.x(after), frame.y(accuracy)];
  const places = placeBadges(curves.map(({ points }) => points.map(inPixels)));
  return curves.map(({ world }, index) => {
    const at = places[index];
    return (
      at && (
        <g key={index} class="badge" style={inColourOf(world)} transform={`translate(${at})`}>
          <circle r={BADGE_RADIUS} />
          <text dy="0.35em">{world + 1}</text>
        </g>
      )
    );
  });
}

/** One racer: its accuracy in each world over time, and its memory. */
export function Lane({ racer, run }: { racer: Racer; run: Run }) {
  const { floats } = run.history.value;
  const curves = curvesOf(racer, run);
  const mean = overallAccuracy(run.history.value, racer, swapsLabels(run.setup));
  const share = floats ? floats[racer] / Math.max(...Object.values(floats)) : 0;

  return (
    <div class="lane" data-testid={racer}>
      <p class="racer">
        <span>
          <strong>{RACER_NAMES[racer]}</strong>
          <span class="quiet">{method(racer, run)}</span>
        </span>
        <span class="mean" data-testid="mean">
          {mean !== undefined && percent(mean)}
        </span>
      </p>
      <Timeline
        label={`${RACER_NAMES[racer]}: each world's test accuracy over time`}
        run={run}
        height={220}
        y={{ domain: [0, 1], ticks: [0, 0.5, 1], format: (tick) => percent(tick) }}
      >
        {(frame) => (
          <>
            {curves.map(({ world, points }, index) => (
              <path key={index} class="curve" style={inColourOf(world)} d={frame.path(points)} />
            ))}
            <Badges curves={curves} frame={frame} />
          </>
        )}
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
