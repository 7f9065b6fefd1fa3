import "./pixels.css";
import { useLayoutEffect, useRef } from "preact/hooks";
import { SIDE } from "../data/shard-layout";

const POSITIVE = [24, 24, 22] as const;
const NEGATIVE = [204, 68, 32] as const;

interface Props {
  /** A 28×28 image, or nothing for an empty frame. */
  image: Float32Array | undefined;
  /** Leave it out where the text beside the image says it all. */
  label?: string;
  /** The value drawn as full ink. By default, that of the image's strongest pixel. */
  full?: number;
  /** Draw values below zero in a second colour, instead of as blank. */
  signed?: boolean;
}

export const brightest = (image: Float32Array) =>
  image.reduce((most, value) => Math.max(most, Math.abs(value)), 0);

function paint(image: Float32Array, full: number, signed: boolean): ImageData {
  const picture = new ImageData(SIDE, SIDE);
  const { data } = picture;
  image.forEach((value, pixel) => {
    const colour = value < 0 ? NEGATIVE : POSITIVE;
    data[4 * pixel] = colour[0];
    data[4 * pixel + 1] = colour[1];
    data[4 * pixel + 2] = colour[2];
    data[4 * pixel + 3] = (255 * (signed ? Math.abs(value) : value)) / full;
  });
  return picture;
}

export function Pixels({ image, label, full, signed = false }: Props) {
  const canvas = useRef<HTMLCanvasElement>(null);
  useLayoutEffect(() => {
    const picture = image && paint(image, full ?? brightest(image), signed);
    canvas.current?.getContext("2d")?.putImageData(picture ?? new ImageData(SIDE, SIDE), 0, 0);
  }, [image, full, signed]);

  return (
    <span class="pixels" role="img" aria-label={label} aria-hidden={!label}>
      <canvas ref={canvas} width={SIDE} height={SIDE} />
    </span>
  );
}
