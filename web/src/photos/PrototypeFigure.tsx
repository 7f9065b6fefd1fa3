import "./photos.css";
import { useSignal } from "@preact/signals";
import type { PrototypeMap } from "atlas-neuron";
import { useEffect, useRef } from "preact/hooks";
import { Bridge, requireSimd } from "../bridge/bridge";
import { causeOf } from "../bridge/cause";
import { Failure } from "../ui/Failure";
import { useOnScreen } from "../ui/on-screen";
import type { LayerApi } from "./layer.worker";
import { Mosaic } from "./Mosaic";

async function loadMap() {
  await requireSimd();
  const bridge = new Bridge<LayerApi>(
    new Worker(new URL("./layer.worker.ts", import.meta.url), { type: "module" }),
  );
  return bridge.call((api) => api.prototypes()).finally(() => bridge.close());
}

/** The patch layer is fetched when the figure comes near. */
export function PrototypeFigure() {
  const { box, near } = useOnScreen();
  const map = useSignal<PrototypeMap | undefined>(undefined);
  const failure = useSignal<string | undefined>(undefined);
  const started = useRef(false);
  async function load() {
    started.current = true;
    failure.value = undefined;
    try {
      map.value = await loadMap();
    } catch (error) {
      failure.value = causeOf(error);
    }
  }
  const wanted = near.value;
  useEffect(() => {
    if (wanted && !started.current) void load();
  }, [wanted]);

  return (
    <div ref={box}>
      {map.value ? (
        <div class="prototype-map">
          <Mosaic
            {...map.value}
            label={`${map.value.tiles.length} small patches of edges, stripes and colours`}
          />
        </div>
      ) : (
        <div class="waiting layer-waiting">
          {failure.value ? (
            <Failure
              what="The patch layer could not be loaded."
              cause={failure.value}
              onRetry={load}
            />
          ) : (
            "Loading the patch layer…"
          )}
        </div>
      )}
    </div>
  );
}
