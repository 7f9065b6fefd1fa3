import { Failure } from "../ui/Failure";
import type { Race } from "./race";
import type { Run } from "./run";
import { tellBatch, tellSwap } from "./sentences";
import { swapsLabels } from "./worlds";

function latestEvent(run: Run): string {
  const { batches, pages } = run.history.value;
  const batch = batches.at(-1);
  if (!batch) return run.busy.value ? "Fetching images…" : "Three fresh learners. Press Play.";
  if (run.stalled.value) return "Waiting for images…";
  const done = run.finished.value && !run.playing.value;
  if (swapsLabels(run.setup)) {
    if (batch.world !== run.world.value) return "The labels change places. Nobody is told.";
    return `${done ? "Done. " : ""}${tellSwap(batch, batches, pages)}`;
  }
  if (done) {
    const astray = pages[batch.page]?.world !== batch.world;
    return `Done. ${astray ? tellBatch(batch, pages) : "Bring a world back, or start anew."}`;
  }
  if (batch.world !== run.world.value)
    return `World ${run.world.value + 1} is next. Nobody is told.`;
  return tellBatch(batch, pages);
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
