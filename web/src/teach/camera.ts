import { computed, signal } from "@preact/signals";
import { transfer } from "comlink";
import { upToDate } from "../bridge/async-computed";
import type { Editor } from "./editor";
import { exampleOf, type Id, newId } from "./project/project";
import { timed } from "./timed";

/** Frames closer in time than this are nearly identical. */
const FRAME_MS = 150;

const CAUSES: Partial<Record<string, string>> = {
  NotAllowedError:
    "The camera was refused. Allow it in the browser’s settings for this site, or use files.",
  NotFoundError: "This device has no camera. You can still use files.",
  NotReadableError: "The camera could not be started. Another program may be using it.",
};

const pause = (ms: number) => new Promise((resolve) => setTimeout(resolve, ms));

/** While it is on, its frames are the editor's trial. While it records, they are taught too. */
export class Camera {
  readonly stream = signal<MediaStream>();
  readonly on = computed(() => this.stream.value !== undefined);
  readonly notice = signal<string>();
  readonly rear = signal(false);
  readonly hasOthers = signal(false);
  readonly recording = signal<{ into: Id; burst: Id }>();
  video: HTMLVideoElement | null = null;
  readonly #editor: Editor;
  /** Counts starts and stops, since the browser may hand over a camera that is no longer wanted. */
  #attempt = 0;

  constructor(editor: Editor) {
    this.#editor = editor;
  }

  async start(wanted: MediaTrackConstraints = { facingMode: "user" }) {
    this.stop();
    const attempt = this.#attempt;
    if (!navigator.mediaDevices) {
      this.notice.value =
        "Browsers allow the camera only over HTTPS or on localhost. You can still use files.";
      return;
    }
    try {
      const stream = await navigator.mediaDevices.getUserMedia({ video: wanted });
      const track = stream.getVideoTracks()[0] as MediaStreamTrack;
      if (attempt !== this.#attempt) return track.stop();
      this.rear.value = track.getSettings().facingMode === "environment";
      this.stream.value = stream;
      void this.#watch(stream, track);
      this.hasOthers.value = (await cameras()).length > 1;
    } catch (error) {
      this.notice.value = CAUSES[(error as Error).name] ?? "The camera could not be started.";
    }
  }

  /** A phone turns between front and rear, however many lenses it has. Others take the next one. */
  async switch() {
    const { facingMode, deviceId } = this.stream.value?.getVideoTracks()[0]?.getSettings() ?? {};
    const all = await cameras();
    const facings = all.flatMap(
      (it) => (it as InputDeviceInfo).getCapabilities?.().facingMode ?? [],
    );
    const other = facingMode === "environment" ? "user" : "environment";
    if (facingMode && (facings.length === 0 || facings.includes(other)))
      return this.start({ facingMode: other });
    const next = all[(all.findIndex((it) => it.deviceId === deviceId) + 1) % all.length];
    return this.start({ deviceId: { exact: next?.deviceId } });
  }

  stop(notice?: string) {
    this.#attempt++;
    for (const track of this.stream.value?.getTracks() ?? []) track.stop();
    if (this.on.value && this.#showsFrame()) this.#editor.trial.value = undefined;
    this.stream.value = undefined;
    this.recording.value = undefined;
    this.notice.value = notice;
  }

  /** It starts with the frame that is being answered, so one tap corrects that answer. */
  record(into: Id) {
    this.recording.value = { into, burst: newId() };
    this.#teachFrame();
  }

  stopRecording() {
    this.recording.value = undefined;
  }

  /** Only a picture from a file has a name. */
  #showsFrame() {
    return this.#editor.trial.value?.name === undefined;
  }

  #teachFrame() {
    const [frame, recording] = [this.#editor.trial.value, this.recording.value];
    const into = recording && this.#editor.classOf(recording.into);
    if (!frame || !into) return;
    const { burst } = recording;
    // Two presses within one frame must not teach that frame to two classes.
    if (this.#editor.app.projectStore.examples.has(frame.id)) return;
    if (!this.#editor.teach(into.name, [{ ...frame, burst }], burst)) this.stopRecording();
  }

  async #watch(stream: MediaStream, track: MediaStreamTrack) {
    this.#editor.trial.value = undefined;
    while (this.stream.value === stream) {
      if (track.readyState === "ended") return this.stop("The camera was disconnected.");
      if (!this.#showsFrame()) return this.stop();
      const soonest = pause(FRAME_MS);
      if (document.hidden) this.stopRecording();
      else await timed("live answer", () => this.#look(stream, track));
      await soonest;
    }
  }

  async #look(stream: MediaStream, track: MediaStreamTrack) {
    const { app, trial, verdict } = this.#editor;
    const frame = this.video && (await createImageBitmap(this.video).catch(() => undefined));
    if (!frame) return;
    const picture = await app
      .files((api) => api.snapshot(transfer(frame, [frame])))
      .catch(() => undefined);
    if (this.stream.value !== stream || !this.#showsFrame()) return;
    const seen = track.readyState === "live" && !track.muted ? picture : undefined;
    this.notice.value = seen
      ? undefined
      : "The camera shows nothing, so nothing is being recorded.";
    trial.value = seen && exampleOf(seen);
    this.#teachFrame();
    await upToDate(verdict);
  }
}

async function cameras() {
  return (await navigator.mediaDevices.enumerateDevices()).filter(
    ({ kind }) => kind === "videoinput",
  );
}
