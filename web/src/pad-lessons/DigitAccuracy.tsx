import { signal } from "@preact/signals";
import { useMemo } from "preact/hooks";
import { asyncComputed } from "../bridge/async-computed";
import { causeOf } from "../bridge/cause";
import type { Reader } from "../reading/reader";
import { Failure } from "../ui/Failure";
import { percent } from "../ui/format";
import { Live } from "../ui/Live";
import { useOnScreen } from "../ui/on-screen";
import { noteOn } from "./digit-score";

/** Measures the neuron whenever it has changed, but only while someone is looking. */
function watch(reader: Reader) {
  const visible = signal(false);
  const tries = signal(0);
  const result = asyncComputed(() => {
    const [contents, attempt] = [reader.contents.value, tries.value];
    if (!contents || !visible.value) return undefined;
    return () =>
      reader
        .call((neuron) => neuron.digitAccuracy())
        .catch((error) => ({ attempt, failure: causeOf(error) }));
  });
  return { visible, tries, result };
}

export function DigitAccuracy({ reader }: { reader: Reader }) {
  const { visible, tries, result } = useMemo(() => watch(reader), [reader]);
  const { box } = useOnScreen(visible);
  const latest = result.value;
  const scores = latest && "now" in latest ? latest : undefined;
  const figure = (which: "before" | "now") => (scores ? percent(scores[which].accuracy, 1) : "…");

  return (
    <div ref={box} data-testid="digit-accuracy">
      <p class="heading">Accuracy on MNIST’s digits</p>
      <Live stale={result.stale.value}>
        {latest && "failure" in latest ? (
          <Failure what="Not measured." cause={latest.failure} onRetry={() => tries.value++} />
        ) : (
          <>
            <p class="accuracies">
              <span>
                <strong data-testid="before">{figure("before")}</strong> pretrained
              </span>
              <span>
                <strong data-testid="now">{figure("now")}</strong> now
              </span>
            </p>
            <p class="quiet remark">{scores && noteOn(scores.now)}</p>
          </>
        )}
      </Live>
    </div>
  );
}
