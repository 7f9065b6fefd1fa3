import { Button } from "../../ui/Button";
import type { Desk } from "../desk";

const QUESTION =
  "Erase deleted projects and deleted examples for good? Nothing done so far can be undone after this.";

export function EmptyBin({ desk }: { desk: Desk }) {
  return (
    <Button label="Empty the bin" onClick={() => confirm(QUESTION) && desk.notebook.emptyBin()} />
  );
}
