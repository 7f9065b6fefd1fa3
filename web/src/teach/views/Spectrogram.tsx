import { signal } from "@preact/signals";
import { useEffect, useRef } from "preact/hooks";
import { withFiles } from "../files/with-files";

/** One sound plays at a time. */
const player = new Audio();
const playing = signal<Blob>();
player.onended = () => stopPlaying();

function stopPlaying() {
  player.pause();
  URL.revokeObjectURL(player.src);
  playing.value = undefined;
}

export function play(wav: Blob) {
  stopPlaying();
  player.src = URL.createObjectURL(wav);
  playing.value = wav;
  // A browser plays nothing before the visitor has touched the page.
  player.play().catch(() => playing.value === wav && stopPlaying());
}

/** The nearest examples come and go with each live answer. */
const pictures = new WeakMap<Blob, Promise<ImageData>>();

function pictureOf(wav: Blob) {
  const picture = pictures.get(wav) ?? withFiles((api) => api.pictureOfSound(wav));
  pictures.set(wav, picture);
  return picture;
}

/** A sound's picture. A tap plays it, and another stops it. */
export function Spectrogram({ wav, label }: { wav: Blob; label: string }) {
  const canvas = useRef<HTMLCanvasElement>(null);
  useEffect(() => {
    let wanted = true;
    function paint(picture: ImageData) {
      if (!wanted || !canvas.current) return;
      Object.assign(canvas.current, { width: picture.width, height: picture.height });
      canvas.current.getContext("2d")?.putImageData(picture, 0, 0);
    }
    // Without its picture it still plays.
    pictureOf(wav).then(paint, () => undefined);
    return () => {
      wanted = false;
      if (playing.peek() === wav) stopPlaying();
    };
  }, [wav]);
  const plays = playing.value === wav;
  return (
    <button
      type="button"
      class={plays ? "thumbnail sound playing" : "thumbnail sound"}
      aria-label={`${plays ? "Stop" : "Play"} ${label}`}
      onClick={() => (plays ? stopPlaying() : play(wav))}
    >
      <canvas ref={canvas} />
    </button>
  );
}
