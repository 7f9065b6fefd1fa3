import { useLayoutEffect, useRef } from "preact/hooks";
import { SIDE } from "../data/shard-layout";
import { brightest } from "../ui/Pixels";

/** Canvas pixels for each of the image's, so that they can move smoothly. */
const ZOOM = 5;
const FAINTEST = 0.02;

interface Props {
  image: Float32Array;
  origins: Uint32Array;
  /** From 0, as stored, to 1, where the world took each pixel from. */
  progress: number;
  label: string;
}

export function FlyingPixels({ image, origins, progress, label }: Props) {
  const canvas = useRef<HTMLCanvasElement>(null);
  useLayoutEffect(() => {
    const pen = canvas.current?.getContext("2d");
    if (!pen) return;
    const full = brightest(image);
    const between = (from: number, to: number) => ZOOM * (from + (to - from) * progress);
    pen.clearRect(0, 0, SIDE * ZOOM, SIDE * ZOOM);
    pen.fillStyle = "#181816";
    origins.forEach((origin, pixel) => {
      const ink = (image[pixel] ?? 0) / full;
      if (ink < FAINTEST) return;
      const x = between(pixel % SIDE, origin % SIDE);
      const y = between(Math.floor(pixel / SIDE), Math.floor(origin / SIDE));
      pen.globalAlpha = ink;
      pen.fillRect(x, y, ZOOM, ZOOM);
    });
  }, [image, origins, progress]);

  return (
    <span class="pixels" role="img" aria-label={label}>
      <canvas ref={canvas} width={SIDE * ZOOM} height={SIDE * ZOOM} />
    </span>
  );
}
