import "./photos.css";
import type { PrototypeMap } from "atlas-neuron";
import type { ComponentChildren } from "preact";
import { useEffect } from "preact/hooks";
import { Failure } from "../ui/Failure";
import { useOnScreen } from "../ui/on-screen";
import type { Album } from "./album";

interface Props {
  album: Album;
  children: (map: PrototypeMap, near: boolean) => ComponentChildren;
}

/** The patch layer is fetched when the first figure that needs it comes near. */
export function WithLayer({ album, children }: Props) {
  const { box, near } = useOnScreen();
  const wanted = near.value;
  useEffect(() => {
    if (wanted && !album.failure.value) void album.load();
  }, [wanted, album]);

  const [map, failure] = [album.map.value, album.failure.value];
  return (
    <div ref={box}>
      {map ? (
        children(map, wanted)
      ) : (
        <div class="waiting layer-waiting">
          {failure ? (
            <Failure
              what="The patch layer could not be loaded."
              cause={failure}
              onRetry={() => album.load()}
            />
          ) : (
            "Loading the patch layer…"
          )}
        </div>
      )}
    </div>
  );
}
