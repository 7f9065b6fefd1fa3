import { Failure } from "../ui/Failure";
import type { Batch } from "./history";
import type { Race } from "./race";
import type { Run } from "./run";
import { swapsLabels } from "./worlds";

/** A turn of the page takes one short batch, so it is told until the labels change again. */
function latestSwap({ history, world }: Run, batch: Batch): string {
  if (batch.world !== world.value) return "The labels change places. Nobody is told.";
  const { batches } = history.value;
  const visit = batches.slice(batches.findLastIndex((each) => each.world !== batch.world) + 1);
  const turn = visit.findLast(({ event }) => event !== "learned");
  const page = `page ${batch.page + 1}`;
  if (turn?.event === "forked") return `A new meaning: ${page} speaks, the old one is silent.`;
  if (turn?.event === "returned") return `A known meaning: ${page} speaks again.`;
  return `The neuron answers from ${page}.`;
}

function latestEvent(run: Run): string {
  const batch = run.history.value.batches.at(-1);
  if (!batch) return run.busy.value ? "Fetching images…" : "Three fresh learners. Press Play.";
  if (run.stalled.value) return "Waiting for images…";
  const done = run.finished.value && !run.playing.value;
  if (swapsLabels(run.setup)) return `${done ? "Done. " : ""}${latestSwap(run, batch)}`;
  if (done) return "Done. Bring a world back, or start anew.";
  if (batch.world !== run.world.value)
    return `World ${run.world.value + 1} is next. Nobody is told.`;
  const page = `page ${batch.page + 1}`;
  return {
    learned: `World ${batch.world + 1}: the neuron learns on ${page}.`,
    unfamiliar: `Unfamiliar: the neuron keeps it off ${page}.`,
    forked: `A new world: the neuron forked ${page}.`,
    returned: `A known world: the neuron is back on ${page}.`,
  }[batch.event];
}

/** What just happened, in words. */
export function Narration({ race }: { race: Race }) {
  const run = race.run.value;
  const failure = run.failure.value;
  if (!failure)
    return (
      <p role="status" data-testid="narration">
        {latestEvent(run)}
      </p>
    );
  const retry = () => (failure.resumable ? run.resume() : race.reset());
  return <Failure what="Training has stopped." cause={failure.cause} onRetry={retry} />;
}
