import type { Batch } from "../race/history";
import type { Run } from "../race/run";
import { Timeline } from "../race/Timeline";
import type { Frame } from "../ui/Plot";
import { inColourOf } from "../ui/world-colours";
import { Trace } from "./Trace";

/** Of "return", with its gap from the dot. */
const NOTE_WIDTH = 60;

function Mark({ batch, frame: { x, y, bottom, right } }: { batch: Batch; frame: Frame }) {
  const at = { cx: x(batch.number), cy: y(batch.familiarity) };
  const fitsAfter = at.cx + NOTE_WIDTH < right;
  return (
    <g style={inColourOf(batch.world)}>
      {batch.event === "unfamiliar" ? (
        <circle class="ring" {...at} r={3} />
      ) : (
        <>
          <circle class="dot" {...at} r={4.5} />
          <text
            class="note"
            x={at.cx + (fitsAfter ? 8 : -8)}
            text-anchor={fitsAfter ? "start" : "end"}
            y={Math.min(at.cy + 14, bottom - 4)}
          >
            {batch.event === "forked" ? "fork" : "return"}
          </text>
        </>
      )}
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
      <p>
        <span class="heading">Familiarity</span>
        <span class="key">
          <i class="threshold-key" /> threshold
        </span>
        <span class="key">
          <i class="ring-key" /> held back
        </span>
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
            {batches
              .filter(({ event }) => event !== "learned")
              .map((batch) => (
                <Mark key={batch.number} batch={batch} frame={frame} />
              ))}
          </>
        )}
      </Timeline>
    </div>
  );
}
