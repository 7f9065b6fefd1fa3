import { Failure } from "../ui/Failure";
import { count } from "../ui/format";
import type { Run } from "./run";

function latestEvent(run: Run): string {
  const { batches, worlds } = run.history.value;
  const batch = batches.at(-1);
  if (!batch) return run.busy.value ? "Fetching digits…" : "A fresh neuron. It knows nothing yet.";
  if (run.exhausted.value) {
    const next = run.canAddWorld.value ? "Start a new one." : "Reset to start again.";
    return `It has seen this whole world. ${next}`;
  }
  if (batch.world < worlds.length - 1) return "The pixels are shuffled. The neuron is not told.";
  const page = `page ${batch.page + 1}`;
  return {
    learned: `Learning on ${page}.`,
    unfamiliar: `Unfamiliar: kept off ${page}.`,
    forked: `A new world: forked ${page}.`,
    returned: `A known world: back on ${page}.`,
  }[batch.event];
}

function Tally({ run }: { run: Run }) {
  const { batches, shown, floats } = run.history.value;
  // An unfamiliar batch is only looked at, which would flatter the speed.
  const learned = batches.filter(({ event }) => event === "learned");
  const seconds = learned.reduce((sum, batch) => sum + batch.seconds, 0);
  if (seconds === 0) return null;
  return (
    <p class="quiet" data-testid="tally">
      <span>{count(shown * run.batchSize)} images shown</span>
      <span>{count((learned.length * run.batchSize) / seconds)} images per second</span>
      <span>{count(floats)} numbers stored</span>
    </p>
  );
}

/** What just happened, in words and figures. */
export function Narration({ run }: { run: Run }) {
  const cause = run.failure.value;
  if (cause)
    return <Failure what="Training has stopped." cause={cause} onRetry={() => run.resume()} />;
  return (
    <div class="narration">
      <p role="status">{latestEvent(run)}</p>
      <Tally run={run} />
    </div>
  );
}
