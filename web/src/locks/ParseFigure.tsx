import { useSignal } from "@preact/signals";
import type { Viewing } from "atlas-neuron/locks";
import type { TargetedPointerEvent } from "preact";
import { percent } from "../ui/format";
import { Live } from "../ui/Live";
import { LEVELS, swatchOf } from "./levels";
import { Slider } from "./Slider";
import { hiddenShare } from "./sentences";
import { Tile } from "./Tile";
import type { Trainer } from "./trainer";

/** A default, used until the first parse has arrived. */
const USUAL_SIDE = 32;

export function ParseFigure({ trainer }: { trainer: Trainer }) {
  const [parse, viewing] = [trainer.parse.value, trainer.viewing.value];
  const side = parse?.side ?? USUAL_SIDE;
  const pointed = useSignal({ x: 15, y: 16 });
  const { x, y } = pointed.value;
  const change = (name: keyof Viewing) => (value: number) => {
    trainer.viewing.value = { ...viewing, [name]: value };
  };

  function point({ clientX, clientY, currentTarget }: TargetedPointerEvent<HTMLElement>) {
    const box = currentTarget.getBoundingClientRect();
    const pixel = (offset: number) =>
      Math.min(Math.max(Math.floor((side * offset) / box.width), 0), side - 1);
    pointed.value = { x: pixel(clientX - box.x), y: pixel(clientY - box.y) };
  }
  const cursor = {
    left: percent(x / side, 2),
    top: percent(y / side, 2),
    width: percent(1 / side, 2),
  };
  const tiles = [
    { title: "It sees", label: "What the machine sees", shown: parse?.seen },
    ...LEVELS.map((level) => ({
      title: `Level ${level}`,
      label: `The parse on level ${level}`,
      shown: parse?.levels[level - 1],
    })),
  ];
  return (
    <div class="stack">
      <Live stale={trainer.lags(trainer.parse)} class="levels">
        {tiles.map(({ title, ...tile }) => (
          <div key={title}>
            <div class="pointable" onPointerMove={point} onPointerDown={point}>
              <Tile {...tile} />
              {parse && <i style={cursor} />}
            </div>
            {title}
          </div>
        ))}
      </Live>
      <ol
        class="path"
        data-testid="path"
        aria-label="The pixel’s path from part to whole"
        aria-live={trainer.playing.value ? "off" : "polite"}
      >
        {LEVELS.map((number) => {
          const level = parse?.levels[number - 1];
          const named = level?.classes[level.map[y * side + x] ?? 0];
          return (
            named && (
              <li key={number}>
                <i class="swatch" style={swatchOf(named)} />
                {named.name}
              </li>
            )
          );
        })}
      </ol>
      <div class="halves">
        <div>
          <Slider
            label="Turn"
            value={viewing.rotate ?? 0}
            max={360}
            step={15}
            format={(value) => `${value}°`}
            onInput={change("rotate")}
          />
          <Slider
            label="Cover"
            value={viewing.cover ?? 0}
            max={0.75}
            // The square grows by a pixel on every side, so the share that is shown is exact.
            step={2 / side}
            format={hiddenShare}
            onInput={change("cover")}
          />
          <Slider
            label="Noise"
            value={viewing.noise ?? 0}
            max={0.2}
            step={0.02}
            format={percent}
            onInput={change("noise")}
          />
        </div>
        <div>
          <Slider
            label="Column"
            value={x}
            max={side - 1}
            step={1}
            format={String}
            onInput={(value) => {
              pointed.value = { x: value, y };
            }}
          />
          <Slider
            label="Row"
            value={y}
            max={side - 1}
            step={1}
            format={String}
            onInput={(value) => {
              pointed.value = { x, y: value };
            }}
          />
        </div>
      </div>
    </div>
  );
}
