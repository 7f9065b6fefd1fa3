import { useEffect, useState } from "preact/hooks";
import { isOutdated } from "../offline/outdated";
import { Button } from "./Button";

/** After a deploy the old page's files may be gone, and then only a reload can help. */
export function Failure(props: { what: string; cause: string; onRetry: () => void }) {
  const [outdated, setOutdated] = useState(false);
  useEffect(() => void isOutdated().then(setOutdated), [props.cause]);
  return (
    <div class="failure" role="alert">
      <p>
        <strong>{props.what}</strong>{" "}
        <span class="quiet">
          {outdated ? "The site has been updated, so trying again reloads this page." : props.cause}
        </span>
      </p>
      <Button label="Try again" onClick={outdated ? () => location.reload() : props.onRetry} />
    </div>
  );
}
