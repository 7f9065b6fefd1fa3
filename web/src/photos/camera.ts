import { useSignal } from "@preact/signals";
import { useEffect, useRef } from "preact/hooks";
import type { Album } from "./album";

const PAUSE_MS = 150;

const CAUSES: Partial<Record<string, string>> = {
  NotAllowedError: "The camera was refused.",
  NotFoundError: "This device has no camera.",
};

/** While it is on, the album is shown its frames. It goes off when the figure leaves the screen. */
export function useCamera(album: Album, near: boolean) {
  const video = useRef<HTMLVideoElement>(null);
  const stream = useSignal<MediaStream | undefined>(undefined);
  const current = stream.value;

  async function frame() {
    const ready = video.current && video.current.readyState >= video.current.HAVE_CURRENT_DATA;
    return ready && video.current
      ? createImageBitmap(video.current).catch(() => undefined)
      : undefined;
  }

  async function start() {
    album.problem.value = undefined;
    try {
      stream.value = await navigator.mediaDevices.getUserMedia({ video: true });
    } catch (error) {
      const cause = CAUSES[(error as Error).name] ?? "The camera could not be started.";
      album.problem.value = `${cause} You can still teach it from photos.`;
    }
  }

  function stop() {
    stream.value = undefined;
  }

  useEffect(() => {
    if (!near) stop();
  }, [near]);

  useEffect(() => {
    if (video.current) video.current.srcObject = current ?? null;
    if (!current) return;
    async function watch() {
      while (stream.value === current) {
        const picture = await frame();
        if (picture && stream.value === current) await album.show(picture);
        await new Promise((resolve) => setTimeout(resolve, PAUSE_MS));
      }
    }
    void watch();
    return () => {
      for (const track of current.getTracks()) track.stop();
    };
  }, [current]);

  return { video, on: current !== undefined, start, stop, frame };
}

export type Camera = ReturnType<typeof useCamera>;
