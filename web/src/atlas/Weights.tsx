import type { Run } from "../race/run";
import { Timeline } from "../race/Timeline";
import { Trace } from "./Trace";

/** The charts' weight in the vote over the landmarks', as a multiple of the hand-set one. */
export function Weights({ run }: { run: Run }) {
  const handSet = run.handSetRatio.value ?? 1;
  const { batches } = run.history.value;
  const doublings = batches.map(({ ratio }) => Math.log2(ratio / handSet));
  const lowest = Math.floor(Math.min(-1, ...doublings));
  const highest = Math.ceil(Math.max(1, ...doublings));
  const every = Math.ceil((highest - lowest) / 4);
  const ticks = Array.from({ length: highest - lowest + 1 }, (_, index) => lowest + index)
    .filter((doubling) => doubling % every === 0)
    .map((doubling) => handSet * 2 ** doubling);
  const format = (tick: number) =>
    tick < handSet ? `÷${Math.round(handSet / tick)}` : `×${Math.round(tick / handSet)}`;

  return (
    <div data-testid="weights">
      <p>
        <span class="heading">Charts’ weight in the vote</span>
        <span class="key">
          <i class="threshold-key" /> hand-set
        </span>
      </p>
      <Timeline
        label="The charts' weight relative to the landmarks' after each batch"
        run={run}
        height={210}
        y={{ domain: [handSet * 2 ** lowest, handSet * 2 ** highest], log: true, ticks, format }}
      >
        {(frame) => (
          <>
            <path class="curve threshold" d={`M${frame.left} ${frame.y(handSet)}H${frame.right}`} />
            <Trace batches={batches} of="ratio" frame={frame} />
          </>
        )}
      </Timeline>
    </div>
  );
}
