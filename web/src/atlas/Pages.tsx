import type { Run } from "../race/run";
import { tellImages } from "../race/sentences";
import { swapsLabels } from "../race/worlds";
import { count, plural } from "../ui/format";
import { inColourOf } from "../ui/world-colours";
import { Means } from "./Means";

function Tally({ run }: { run: Run }) {
  const { batches } = run.history.value;
  // An unfamiliar batch is scored but not learned, so its time would overstate the speed.
  const learned = batches.filter(({ event }) => event === "learned");
  const seconds = learned.reduce((sum, batch) => sum + batch.seconds, 0);
  const { batchSize } = run.limits;
  return (
    <p class="quiet" data-testid="tally">
      {tellImages(run.history.value, batchSize)}
      {seconds > 0 && ` It learned at ${count((learned.length * batchSize) / seconds)} per second.`}
    </p>
  );
}

export function Pages({ run }: { run: Run }) {
  const { pages, batches } = run.history.value;
  const resting = swapsLabels(run.setup) ? "silent" : "left as it was";
  const open = batches.at(-1)?.page;
  return (
    <div class="shelf">
      <p class="heading">Pages</p>
      {pages.length === 0 && <p class="waiting">None yet. Press Play.</p>}
      <ol class="pages">
        {pages.map((page, index) => (
          <li key={index} data-testid="page" style={inColourOf(page.world)}>
            <p>
              <strong>Page {index + 1}</strong>{" "}
              <span class="quiet">
                {plural(page.examples, "image")}, {index === open ? "open" : resting}
              </span>
            </p>
            <Means page={page} />
          </li>
        ))}
      </ol>
      {batches.length > 0 && <Tally run={run} />}
    </div>
  );
}
