import { useEffect, useRef } from "preact/hooks";
import { prefersStillness } from "../ui/motion";
import type { Race } from "./race";

/** Longer than it takes to scroll past, which should download nothing. */
const MILLISECONDS = 700;

/** The race starts by itself once the element that gets this ref has been looked at. */
export function useAutoplay(race: Race) {
  const box = useRef<HTMLDivElement>(null);
  useEffect(() => {
    if (!box.current || prefersStillness()) return;
    // Links lead to the lanes now, but older ones to the heading, which on a phone is far above.
    if (location.hash === "#race") race.offer();
    let timer: ReturnType<typeof setTimeout> | undefined;
    const observer = new IntersectionObserver(
      (entries) => {
        clearTimeout(timer);
        if (entries.at(-1)?.isIntersecting) timer = setTimeout(() => race.offer(), MILLISECONDS);
      },
      // The middle of the screen.
      { rootMargin: "-30% 0px" },
    );
    observer.observe(box.current);
    return () => {
      clearTimeout(timer);
      observer.disconnect();
    };
  }, [race]);
  return box;
}
