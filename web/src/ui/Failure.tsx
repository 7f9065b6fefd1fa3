import { Button } from "./Button";

export function Failure(props: { what: string; cause: string; onRetry: () => void }) {
  return (
    <div class="failure" role="alert">
      <p>
        <strong>{props.what}</strong> <span class="quiet">{props.cause}</span>
      </p>
      <Button label="Try again" onClick={props.onRetry} />
    </div>
  );
}
