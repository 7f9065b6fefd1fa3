import { signal } from "@preact/signals";
import { transfer } from "comlink";
import { withFiles } from "../files/with-files";
import { exampleOf, type Id } from "../project/project";
import { Device } from "./device";

/** While it records, each frame that is answered is taught too. */
export class Camera extends Device {
  readonly rear = signal(false);
  readonly hasOthers = signal(false);
  video: HTMLVideoElement | null = null;
  readonly name = "camera";
  /** Frames closer in time than this are nearly identical. */
  protected readonly everyMs = 150;

  start(video: MediaTrackConstraints = { facingMode: "user" }) {
    return this.open({ video });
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

  override record(into: Id) {
    super.record(into);
    this.#teachFrame();
  }

  protected async connect(stream: MediaStream) {
    this.rear.value = stream.getVideoTracks()[0]?.getSettings().facingMode === "environment";
    this.hasOthers.value = (await cameras()).length > 1;
  }

  protected async takeIn(track: MediaStreamTrack, wanted: () => boolean) {
    const frame = this.video && (await createImageBitmap(this.video).catch(() => undefined));
    if (!frame) return;
    const picture = await withFiles((api) => api.snapshot(transfer(frame, [frame]))).catch(
      () => undefined,
    );
    if (!wanted()) return;
    const seen = track.readyState === "live" && !track.muted ? picture : undefined;
    this.notice.value = seen
      ? undefined
      : "The camera shows nothing, so nothing is being recorded.";
    this.editor.trial.value = seen && exampleOf(seen);
    this.#teachFrame();
  }

  #teachFrame() {
    const recording = this.recording.value;
    if (recording && !this.teachTrial(recording, this.editor.trial.value)) this.stopRecording();
  }
}

async function cameras() {
  return (await navigator.mediaDevices.enumerateDevices()).filter(
    ({ kind }) => kind === "videoinput",
  );
}
