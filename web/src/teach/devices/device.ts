import { computed, signal } from "@preact/signals";
import { upToDate } from "../../bridge/async-computed";
import type { Editor } from "../editor";
import { pause } from "../pause";
import { type Example, type Id, newId } from "../project/project";
import { timed } from "../timed";

export interface Recording {
  /** The class. */
  into: Id;
  burst: Id;
}

function inPlainWords(error: unknown, device: string) {
  const causes: Partial<Record<string, string>> = {
    NotAllowedError: `The ${device} was refused. Allow it in the browser’s settings for this site, or use files.`,
    NotFoundError: `This device has no ${device}. You can still use files.`,
    NotReadableError: `The ${device} could not be started. Another program may be using it.`,
  };
  return causes[(error as Error).name] ?? `The ${device} could not be started.`;
}

/** A camera or a microphone. While it is on, what it takes in is the editor's trial. */
export abstract class Device {
  readonly stream = signal<MediaStream>();
  readonly on = computed(() => this.stream.value !== undefined);
  readonly notice = signal<string>();
  readonly recording = signal<Recording>();
  protected readonly editor: Editor;
  abstract readonly name: string;
  /** The least time from one trial to the next. */
  protected abstract readonly everyMs: number;
  /** Counts starts and stops, since the browser may hand over a device that is no longer wanted. */
  #attempt = 0;

  constructor(editor: Editor) {
    this.editor = editor;
  }

  /** Called once for each stream, which is on by then. */
  protected abstract connect(stream: MediaStream): Promise<void>;

  /** Sets the trial, if the stream is still `wanted` by then. */
  protected abstract takeIn(track: MediaStreamTrack, wanted: () => boolean): Promise<void>;

  protected async open(constraints: MediaStreamConstraints) {
    this.stop();
    const attempt = this.#attempt;
    if (!navigator.mediaDevices) {
      this.notice.value = `Browsers allow the ${this.name} only over HTTPS or on localhost. You can still use files.`;
      return;
    }
    try {
      const stream = await navigator.mediaDevices.getUserMedia(constraints);
      const track = stream.getTracks()[0] as MediaStreamTrack;
      if (attempt !== this.#attempt) return track.stop();
      this.stream.value = stream;
      void this.#watch(stream, track);
      await this.connect(stream);
    } catch (error) {
      if (attempt === this.#attempt) this.stop(inPlainWords(error, this.name));
    }
  }

  stop(notice?: string) {
    this.#attempt++;
    this.stopRecording();
    for (const track of this.stream.value?.getTracks() ?? []) track.stop();
    if (this.on.value && this.#ownsTrial()) this.editor.trial.value = undefined;
    this.stream.value = undefined;
    this.notice.value = notice;
  }

  record(into: Id) {
    this.recording.value = { into, burst: newId() };
  }

  stopRecording() {
    this.recording.value = undefined;
  }

  /** Teaches what is being answered, so that one tap corrects that answer. False if it was refused. */
  protected teachTrial({ into, burst }: Recording, trial?: Example) {
    const name = this.editor.classOf(into)?.name;
    // Two presses in a row must not teach the same to two classes.
    if (!trial || !name || this.editor.app.projectStore.examples.has(trial.id)) return true;
    return this.editor.teach(name, [{ ...trial, burst }], burst);
  }

  /** Only a trial from a file has a name. */
  #ownsTrial() {
    return this.editor.trial.value?.name === undefined;
  }

  async #watch(stream: MediaStream, track: MediaStreamTrack) {
    const wanted = () => this.stream.value === stream && this.#ownsTrial();
    const answer = async () => {
      await this.takeIn(track, wanted);
      await upToDate(this.editor.verdict);
    };
    this.editor.trial.value = undefined;
    while (this.stream.value === stream) {
      if (track.readyState === "ended") return this.stop(`The ${this.name} was disconnected.`);
      if (!this.#ownsTrial()) return this.stop();
      const soonest = pause(this.everyMs);
      if (document.hidden) this.stopRecording();
      else await timed("live answer", answer);
      await soonest;
    }
  }
}
