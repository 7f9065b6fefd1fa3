import type { Batch } from "../race/history";
import type { Run } from "../race/run";
import { Timeline } from "../race/Timeline";
import type { Frame } from "../ui/Plot";
import { inColourOf } from "../ui/world-colours";
import { Trace } from "./Trace";

/** Words beside the marks would run into each other on a phone, so a key names them. */
const MARKS = {
  unfamiliar: { name: "held back", shape: <circle class="ring" r={3} /> },
  forked: { name: "fork", shape: <circle class="dot" r={4.5} /> },
  returned: { name: "return", shape: <path class="dot" d="M0-6.5 6.5 0 0 6.5-6.5 0z" /> },
};

function Mark({ batch, frame: { x, y } }: { batch: Batch; frame: Frame }) {
  if (batch.event === "learned") return null;
  return (
    <g
      data-testid={batch.event}
      style={inColourOf(batch.world)}
      transform={`translate(${x(batch.number)} ${y(batch.familiarity)})`}
    >
      {MARKS[batch.event].shape}
    </g>
  );
}

export function Familiarity({ run }: { run: Run }) {
  // The first batch on a blank page has nothing to be compared with.
  const batches = run.history.value.batches
    .slice(1)
    .filter(({ event, familiarity }) => event !== "learned" || familiarity > 0);
  const guarded = batches.filter(({ threshold }) => threshold > 0);

  return (
    <div>
      <p class="legend">
        <span class="heading">Familiarity</span>
        <span class="key">
          <i class="threshold-key" /> threshold
        </span>
        {Object.values(MARKS).map(({ name, shape }) => (
          <span key={name} class="key">
            <svg class="mark-key" viewBox="-7 -7 14 14" aria-hidden="true">
              {shape}
            </svg>{" "}
            {name}
          </span>
        ))}
      </p>
      <Timeline
        label="The familiarity of each batch against its threshold"
        run={run}
        height={250}
        y={{ domain: [0, 1], ticks: [0, 0.5, 1], format: String }}
      >
        {(frame) => (
          <>
            <path
              class="curve threshold"
              d={frame.path(guarded.map((it) => [it.number, it.threshold]))}
            />
            <Trace batches={batches} of="familiarity" frame={frame} />
            {batches.map((batch) => (
              <Mark key={batch.number} batch={batch} frame={frame} />
            ))}
          </>
        )}
      </Timeline>
    </div>
  );
}
