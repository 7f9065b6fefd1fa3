import { useLayoutEffect, useRef } from "preact/hooks";

interface Props {
  /** Squares of red, green and blue, from 0 to 1. */
  tiles: Float32Array[];
  columns?: number;
  label: string;
}

/** Small colour pictures on one canvas, a pixel apart. */
export function Mosaic({ tiles, columns = 1, label }: Props) {
  const canvas = useRef<HTMLCanvasElement>(null);
  const side = Math.sqrt((tiles[0]?.length ?? 3) / 3);
  const [width, height] = [columns, Math.ceil(tiles.length / columns)].map(
    (count) => count * (side + 1) - 1,
  );
  useLayoutEffect(() => {
    const pen = canvas.current?.getContext("2d");
    tiles.forEach((tile, index) => {
      const bytes = Uint8ClampedArray.from({ length: 4 * side * side }, (_, at) =>
        at % 4 === 3 ? 255 : 255 * (tile[at - Math.floor(at / 4)] ?? 0),
      );
      const [x, y] = [index % columns, Math.floor(index / columns)];
      pen?.putImageData(new ImageData(bytes, side), x * (side + 1), y * (side + 1));
    });
  }, [tiles, columns, side]);
  return (
    <canvas
      class="mosaic"
      role="img"
      aria-label={label}
      ref={canvas}
      width={width}
      height={height}
    />
  );
}
