import { Button } from "../../ui/Button";
import type { App } from "../app";

const QUESTION =
  "Erase deleted projects and deleted examples for good? Nothing done so far can be undone after this.";

export function EmptyBin({ app }: { app: App }) {
  return (
    <Button
      label="Empty the bin"
      onClick={() => confirm(QUESTION) && app.projectStore.emptyBin()}
    />
  );
}
