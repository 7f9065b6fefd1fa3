import type { Angles } from "atlas-neuron/locks";
import type { TargetedKeyboardEvent, TargetedPointerEvent } from "preact";
import { Button } from "../ui/Button";
import { noGestures } from "../ui/gestures";
import { Plot } from "../ui/Plot";
import { inColourOf } from "../ui/world-colours";
import { ITERATIONS, type Ring, STARTS } from "./ring";
import { Slider } from "./Slider";
import { lockOutcome } from "./sentences";

/** In hundredths of the ring's width. Each part has its own, so that none hides another. */
const RADII = [43, 32, 21];
const NAMES = ["A", "B", "C"];
const KEY_STEPS: Partial<Record<string, number>> = {
  ArrowRight: 15,
  ArrowUp: 15,
  ArrowLeft: -15,
  ArrowDown: -15,
};

const degrees = (angle: number) => `${Math.round(angle)}°`;

function place(angle: number, radius = 0) {
  const radians = (angle * Math.PI) / 180;
  return { x: 50 + radius * Math.sin(radians), y: 50 - radius * Math.cos(radians) };
}

function Spoke({ angle, radius, class: name }: { angle: number; radius?: number; class: string }) {
  const { x, y } = place(angle, radius);
  return <line class={name} x1={50} y1={50} x2={x} y2={y} />;
}

function Part({ ring, part, angle }: { ring: Ring; part: number; angle: number }) {
  const { x, y } = place(angle, RADII[part]);
  function drag({ clientX, clientY, currentTarget, pointerId }: TargetedPointerEvent<HTMLElement>) {
    const box = currentTarget.parentElement?.getBoundingClientRect();
    if (!box || !currentTarget.hasPointerCapture(pointerId)) return;
    const turn = Math.atan2(clientX - box.x - box.width / 2, box.y + box.height / 2 - clientY);
    ring.move(part, (turn * 180) / Math.PI);
  }
  function press(event: TargetedKeyboardEvent<HTMLElement>) {
    const step = KEY_STEPS[event.key];
    if (!step) return;
    event.preventDefault();
    ring.move(part, (ring.start.value[part] ?? 0) + step);
  }
  return (
    <div
      class="part"
      style={{ ...inColourOf(part), left: `${x}%`, top: `${y}%` }}
      role="slider"
      tabIndex={0}
      aria-label={`Start of part ${NAMES[part]}`}
      aria-valuemin={0}
      aria-valuemax={360}
      aria-valuenow={ring.start.value[part] ?? 0}
      onKeyDown={press}
      onTouchStart={noGestures}
      onPointerDown={(event) => {
        event.currentTarget.setPointerCapture(event.pointerId);
        ring.grab();
      }}
      onPointerMove={drag}
      onLostPointerCapture={() => {
        ring.held.value = false;
      }}
    >
      {NAMES[part]}
    </div>
  );
}

function outcome(ring: Ring, past: Angles[]) {
  if (ring.held.value) return "Let go, and the net starts.";
  // A stale run belongs to an earlier start or angle.
  if (ring.run.stale.value) return "Starting…";
  return lockOutcome(past, ring.target.value, ring.iteration.value === ITERATIONS);
}

export function RingFigure({ ring }: { ring: Ring }) {
  const [angles, target] = [ring.shown.value, ring.target.value];
  const past = ring.run.value?.angles.slice(0, ring.iteration.value + 1) ?? [];
  return (
    <div class="halves">
      <div class="lock-ring" data-testid="ring">
        <svg viewBox="0 0 100 100" aria-hidden="true">
          {RADII.map((radius) => (
            <circle key={radius} cx={50} cy={50} r={radius} />
          ))}
          <Spoke class="target" angle={target} radius={49} />
          <Spoke class="target" angle={-target} radius={49} />
          <path class="whole" d="M50 50V2m-2 3.5 2-3.5 2 3.5" />
          <text x={54} y={5}>
            whole
          </text>
          {NAMES.map((name, part) => {
            const { x, y } = place(ring.start.value[part] ?? 0, RADII[part]);
            return (
              <g key={name} style={inColourOf(part)}>
                <circle class="origin" cx={x} cy={y} r={1.4} />
                <Spoke class="spoke" angle={angles[part] ?? 0} radius={RADII[part]} />
              </g>
            );
          })}
        </svg>
        {NAMES.map((name, part) => (
          <Part key={name} ring={ring} part={part} angle={angles[part] ?? 0} />
        ))}
      </div>
      <div class="stack">
        <div class="controls">
          {Object.entries(STARTS).map(([name, start]) => (
            <Button
              key={name}
              label={name}
              onClick={() => {
                ring.start.value = [...start];
              }}
            />
          ))}
        </div>
        <Slider
          label="Lock at"
          value={target}
          max={180}
          step={15}
          format={degrees}
          onInput={(value) => {
            ring.target.value = value;
          }}
        />
        <Plot
          label="Each part’s angle to the whole, over the iterations"
          height={210}
          xTitle="Iterations"
          x={{ domain: [0, ITERATIONS], format: String }}
          y={{ domain: [0, 180], ticks: [0, 45, 90, 135, 180], format: degrees }}
        >
          {({ path }) =>
            NAMES.map((name, part) => (
              <path
                key={name}
                class="curve"
                style={inColourOf(part)}
                d={path(past.map((each, at) => [at, each[part] ?? 0]))}
              />
            ))
          }
        </Plot>
        <p>
          <b data-testid="lock-outcome">{outcome(ring, past)}</b>{" "}
          <span class="quiet" data-testid="lock-angles">
            {angles
              .map((angle, part) => `${NAMES[part]} ${degrees(Math.min(angle, 360 - angle))}`)
              .join(", ")}
          </span>
        </p>
      </div>
    </div>
  );
}
