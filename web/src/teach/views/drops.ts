import { useEffect } from "preact/hooks";
import type { Offered } from "../files/gather";
import { transferred } from "../files/offers";

/** `zone` is the `data-drop` of the element that they landed in, if any. */
type Take = (offered: Promise<Offered[]>, zone?: string) => void;

const zoneOf = (target: EventTarget | null) =>
  (target instanceof Element && target.closest<HTMLElement>("[data-drop]")) || undefined;

/** Takes files that are dropped or pasted anywhere on the page. `take` must not change. */
export function useDrops(take: Take) {
  useEffect(() => {
    const listening = new AbortController();
    let lit: HTMLElement | undefined;
    function light(zone?: HTMLElement) {
      if (zone === lit) return;
      lit?.toggleAttribute("data-dropping", false);
      zone?.toggleAttribute("data-dropping", true);
      lit = zone;
    }
    function arrive(event: Event, transfer: DataTransfer | null, target: EventTarget | null) {
      light();
      if (!transfer?.types.includes("Files")) return;
      event.preventDefault();
      take(transferred(transfer), zoneOf(target)?.dataset.drop);
    }
    function hover(event: DragEvent) {
      if (!event.dataTransfer?.types.includes("Files")) return;
      event.preventDefault();
      light(zoneOf(event.target));
    }
    function paste(event: ClipboardEvent) {
      // A spreadsheet copies cells both as text and as a picture. In a field, the text is meant.
      const typing = document.activeElement?.matches("input, textarea");
      if (typing && event.clipboardData?.types.includes("text/plain")) return;
      arrive(event, event.clipboardData, document.activeElement);
    }
    const { signal } = listening;
    addEventListener("dragover", hover, { signal });
    addEventListener("dragleave", () => light(), { signal });
    addEventListener("drop", (event) => arrive(event, event.dataTransfer, event.target), {
      signal,
    });
    addEventListener("paste", paste, { signal });
    return () => listening.abort();
  }, [take]);
}
