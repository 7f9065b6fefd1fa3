import { useEffect } from "preact/hooks";
import { Button } from "../ui/Button";
import { onEscape } from "../ui/gestures";
import type { Reader } from "./reader";

/** Floats over the page, because a file may be dropped and a lesson taught anywhere on it. */
export function Problem({ reader }: { reader: Reader }) {
  const problem = reader.problem.value;
  const dismiss = () => {
    reader.problem.value = undefined;
  };
  useEffect(() => {
    const listener = onEscape(dismiss);
    addEventListener("keydown", listener);
    return () => removeEventListener("keydown", listener);
  }, [reader]);
  if (!problem) return null;
  return (
    <div class="failure problem" role="alert">
      <p>
        <strong>{problem.what}</strong> <span data-testid="cause">{problem.cause}</span>
      </p>
      <Button compact label="Dismiss" icon="clear" onClick={dismiss} />
    </div>
  );
}
