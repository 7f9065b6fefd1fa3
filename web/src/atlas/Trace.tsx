import type { Batch } from "../race/history";
import type { Frame } from "../ui/Plot";
import { inColourOf } from "../ui/world-colours";

interface Props {
  batches: Batch[];
  of: "familiarity" | "ratio";
  frame: Frame;
}

/** A line through one figure of each batch, in the colour of the batch's world. */
export function Trace({ batches, of, frame }: Props) {
  const starts = batches.flatMap(({ world }, at) => (world === batches[at - 1]?.world ? [] : at));
  return starts.map((start, visit) => {
    const own = batches.slice(Math.max(start - 1, 0), starts[visit + 1]);
    return (
      <path
        key={start}
        class="curve"
        style={inColourOf(own.at(-1)?.world ?? 0)}
        d={frame.path(own.map((batch) => [batch.number, batch[of]]))}
      />
    );
  });
}
