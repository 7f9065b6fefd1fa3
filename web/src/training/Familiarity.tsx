import type { Frame } from "../ui/Plot";
import type { Batch, History } from "./history";
import { Timeline } from "./Timeline";
import { inColourOf } from "./world-colours";

function Mark({ batch, frame: { x, y, bottom } }: { batch: Batch; frame: Frame }) {
  const at = { cx: x(batch.number), cy: y(batch.familiarity) };
  if (batch.event === "unfamiliar") return <circle class="ring" {...at} r={3} />;
  return (
    <>
      <circle class="dot" {...at} r={4.5} />
      <text class="note" x={at.cx + 8} y={Math.min(at.cy + 14, bottom - 4)}>
        {batch.event === "forked" ? "fork" : "return"}
      </text>
    </>
  );
}

export function Familiarity({ history }: { history: History }) {
  // The very first batch has no page to be compared with.
  const batches = history.batches.filter(({ number }) => number > 1);
  const guarded = batches.filter(({ threshold }) => threshold > 0);

  return (
    <div>
      <p>
        <span class="heading">Familiarity</span>
        <span class="key">
          <i class="threshold-key" /> threshold
        </span>
        <span class="key">
          <i class="unfamiliar-key" /> unfamiliar
        </span>
      </p>
      <Timeline
        label="The familiarity of each batch against its threshold"
        history={history}
        y={{ domain: [0, 1], format: (tick) => tick.toFixed(1) }}
      >
        {(frame) => (
          <>
            <path
              class="curve threshold"
              d={frame.path(guarded.map((it) => [it.number, it.threshold]))}
            />
            {history.worlds.map((_, world) => {
              const own = batches.filter((batch) => batch.world === world);
              return (
                <g key={world} style={inColourOf(world)}>
                  <path
                    class="curve"
                    d={frame.path(own.map((it) => [it.number, it.familiarity]))}
                  />
                  {own
                    .filter(({ event }) => event !== "learned")
                    .map((batch) => (
                      <Mark key={batch.number} batch={batch} frame={frame} />
                    ))}
                </g>
              );
            })}
          </>
        )}
      </Timeline>
    </div>
  );
}
