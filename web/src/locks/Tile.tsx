import { useLayoutEffect, useRef } from "preact/hooks";
import { imageOf, type Shown } from "./image";

export function Tile({ shown, label }: { shown: Shown | undefined; label: string }) {
  const canvas = useRef<HTMLCanvasElement>(null);
  useLayoutEffect(() => {
    if (!canvas.current || !shown) return;
    const image = imageOf(shown);
    Object.assign(canvas.current, { width: image.width, height: image.height });
    canvas.current.getContext("2d")?.putImageData(image, 0, 0);
  }, [shown]);
  return <canvas class="tile" role="img" aria-label={label} ref={canvas} width={1} height={1} />;
}
