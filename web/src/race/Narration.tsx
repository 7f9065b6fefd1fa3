import { Failure } from "../ui/Failure";
import type { Race } from "./race";
import type { Run } from "./run";

function latestEvent(run: Run): string {
  const batch = run.history.value.batches.at(-1);
  if (!batch) return run.busy.value ? "Fetching images…" : "Three fresh learners. Press Play.";
  if (run.finished.value && !run.playing.value) return "Done. Bring a world back, or start anew.";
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
