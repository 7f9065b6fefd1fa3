import type { TargetedKeyboardEvent, TargetedPointerEvent } from "preact";
import { useRef } from "preact/hooks";
import { withSign } from "../ui/format";
import { noGestures } from "../ui/gestures";
import { Pixels } from "../ui/Pixels";
import { degreesOf } from "./shape";

/** In standard deviations. */
const MOST = 3;
const KEY_STEP = 0.5;
/** In hundredths of the flower's width. */
const RING = 36;
const TRAVEL = 2.4;

interface Props {
  petal: number;
  size: number;
  direction: Float32Array;
  amount: number;
  onPull: (amount: number) => void;
}

/** A direction's picture, which slides along its stalk. */
export function Petal({ petal, size, direction, amount, onPull }: Props) {
  const angle = (degreesOf(petal) * Math.PI) / 180;
  const outward = { x: Math.sin(angle), y: -Math.cos(angle) };
  const radius = RING + TRAVEL * amount;
  /** The amount minus the pointer's, while it is held. */
  const grip = useRef<number | undefined>(undefined);
  const pull = (to: number) => onPull(Math.min(Math.max(to, -MOST), MOST));

  function pointed({ clientX, clientY, currentTarget }: TargetedPointerEvent<HTMLElement>) {
    const width = currentTarget.parentElement?.clientWidth ?? 1;
    return (100 * (clientX * outward.x + clientY * outward.y)) / width / TRAVEL;
  }

  function press(event: TargetedKeyboardEvent<HTMLElement>) {
    const [more, less] = [amount + KEY_STEP, amount - KEY_STEP];
    const targets: Record<string, number> = {
      ...{ ArrowUp: more, ArrowRight: more, ArrowDown: less, ArrowLeft: less },
      ...{ Home: -MOST, End: MOST },
    };
    const target = targets[event.key];
    if (target === undefined) return;
    event.preventDefault();
    pull(target);
  }

  return (
    <div
      class={amount === 0 ? "petal" : "petal pulled"}
      style={{
        left: `${50 + radius * outward.x}%`,
        top: `${50 + radius * outward.y}%`,
        "--size": size,
      }}
      role="slider"
      tabIndex={0}
      aria-label={`Direction ${petal + 1}`}
      aria-valuemin={-MOST}
      aria-valuemax={MOST}
      aria-valuenow={amount}
      aria-valuetext={`${withSign(amount)} standard deviations`}
      onKeyDown={press}
      onTouchStart={noGestures}
      onPointerDown={(event) => {
        event.currentTarget.setPointerCapture(event.pointerId);
        grip.current = amount - pointed(event);
      }}
      onPointerMove={(event) => {
        if (grip.current !== undefined) pull(grip.current + pointed(event));
      }}
      onLostPointerCapture={() => {
        grip.current = undefined;
      }}
    >
      <Pixels image={direction} signed />
    </div>
  );
}
