import { useEffect, useState } from "preact/hooks";
import { prefersStillness } from "../ui/motion";

const MILLISECONDS = 1800;

const ease = (time: number) => time * time * (3 - 2 * time);

/** A number that can be set at once, or sent gliding to a goal. */
export function useGlide() {
  const [value, setValue] = useState(0);
  const [trip, setTrip] = useState<{ from: number; to: number }>();

  useEffect(() => {
    if (!trip) return;
    const start = performance.now();
    let frame = requestAnimationFrame(function move() {
      const time = Math.min((performance.now() - start) / MILLISECONDS, 1);
      setValue(trip.from + (trip.to - trip.from) * ease(time));
      if (time < 1) frame = requestAnimationFrame(move);
    });
    return () => cancelAnimationFrame(frame);
  }, [trip]);

  function jump(to: number) {
    setTrip(undefined);
    setValue(to);
  }
  const glide = (to: number) => (prefersStillness() ? jump(to) : setTrip({ from: value, to }));
  return { value, goal: trip?.to ?? value, jump, glide };
}
