import { type Signal, useSignal } from "@preact/signals";
import { useEffect, useRef } from "preact/hooks";

/** Give `box` to an element, and `near` says whether that is on the screen or about to be. */
export function useOnScreen(given?: Signal<boolean>) {
  const box = useRef<HTMLDivElement>(null);
  const own = useSignal(false);
  const near = given ?? own;
  useEffect(() => {
    const observer = new IntersectionObserver(
      (entries) => {
        near.value = entries.at(-1)?.isIntersecting ?? false;
      },
      { rootMargin: "300px" },
    );
    if (box.current) observer.observe(box.current);
    return () => observer.disconnect();
  }, [near]);
  return { box, near };
}
