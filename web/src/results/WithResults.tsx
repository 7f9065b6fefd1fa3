import "./results.css";
import { signal } from "@preact/signals";
import type { FunctionComponent } from "preact";
import { useEffect } from "preact/hooks";
import { causeOf } from "../bridge/cause";
import { download } from "../data/download";
import { Failure } from "../ui/Failure";
import { useOnScreen } from "../ui/on-screen";
import { RESULTS_FILE, type Results } from "./summary";

/** One download serves every figure. */
const fetched = signal<{ results?: Results; failure?: string }>();

async function fetchResults() {
  fetched.value = {};
  try {
    const url = new URL(RESULTS_FILE, document.baseURI);
    fetched.value = { results: await download<Results>(url, (response) => response.json()) };
  } catch (error) {
    fetched.value = { failure: causeOf(error) };
  }
}

/** Shows a figure of the results, which are fetched when the first such figure comes near. */
export function WithResults({ show: Show }: { show: FunctionComponent<{ results: Results }> }) {
  const { box, near } = useOnScreen();
  const wanted = near.value;
  useEffect(() => {
    if (wanted && !fetched.value) void fetchResults();
  }, [wanted]);

  const { results, failure } = fetched.value ?? {};
  return (
    <div ref={box}>
      {results ? (
        <Show results={results} />
      ) : (
        <div class="waiting results-waiting">
          {failure ? (
            <Failure
              what="The results could not be loaded."
              cause={failure}
              onRetry={fetchResults}
            />
          ) : (
            "Loading the results…"
          )}
        </div>
      )}
    </div>
  );
}
