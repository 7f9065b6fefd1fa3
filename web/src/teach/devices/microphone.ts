import { signal } from "@preact/signals";
import { soundLevel } from "atlas-neuron";
import { withFiles } from "../files/with-files";
import { type Example, exampleOf, type Id } from "../project/project";
import { Device, type Recording } from "./device";
import workletUrl from "./microphone.worklet?worker&url";

// In seconds.
/** What the live answer is taken from. */
const RECENT = 2;
/** The click of the button itself is in the start of a take. */
const CLICK = 0.1;
const LONGEST_TAP = 0.3;
const LONGEST_TAKE = 60;

/** These are made for calls: they would erase the sounds that are to be told apart. */
const UNFILTERED = { echoCancellation: false, noiseSuppression: false, autoGainControl: false };

const NOTHING_HEARD = "Nothing was heard. Hold the button, and make the sound a few times.";

/** Its trial is the latest sound. A take is taught when it ends, cut at its pauses. */
export class Microphone extends Device {
  /** From 0 to 1. */
  readonly level = signal(0);
  readonly name = "microphone";
  /** A little under a quarter of a second, since timers come late. */
  protected readonly everyMs = 220;
  #context?: AudioContext;
  #recent: Float32Array[] = [];
  #take: Float32Array[] = [];
  /** The trial when the button went down, before its click could become the latest sound. */
  #beforePress?: Example;

  start() {
    return this.open({ audio: UNFILTERED });
  }

  override stop(notice?: string) {
    super.stop(notice);
    void this.#context?.close();
    this.#context = undefined;
    this.#recent = [];
    this.level.value = 0;
  }

  override record(into: Id) {
    this.stopRecording();
    this.notice.value = undefined;
    this.#beforePress = this.editor.trial.value;
    super.record(into);
  }

  override stopRecording() {
    const [recording, take] = [this.recording.value, this.#take.splice(0)];
    super.stopRecording();
    if (!recording) return;
    if (this.#secondsOf(take) > LONGEST_TAP) void this.#teachTake(take, recording);
    else if (this.#beforePress) this.teachTrial(recording, this.#beforePress);
    else this.notice.value = NOTHING_HEARD;
  }

  protected async connect(stream: MediaStream) {
    const context = new AudioContext();
    this.#context = context;
    await context.audioWorklet.addModule(workletUrl);
    const mono = { channelCount: 1, channelCountMode: "explicit" } as const;
    const pieces = new AudioWorkletNode(context, "pieces", mono);
    pieces.port.onmessage = ({ data }) => context === this.#context && this.#hear(data);
    // It puts out nothing. Some browsers run only what leads to the speakers.
    context.createMediaStreamSource(stream).connect(pieces).connect(context.destination);
  }

  protected async takeIn(_track: MediaStreamTrack, wanted: () => boolean) {
    if (this.#recent.length === 0) return;
    const recent = this.#soundOf(this.#recent);
    const latest = await withFiles((api) => api.latestSound(recent)).catch(() => undefined);
    // A sound that has ended keeps its answer for as long as any of it is recent.
    if (wanted() && !latest?.ended) this.editor.trial.value = latest?.wav && exampleOf(latest.wav);
  }

  #hear(piece: Float32Array) {
    this.#recent.push(piece);
    if (this.#secondsOf(this.#recent) > RECENT) this.#recent.shift();
    if (this.recording.value) this.#take.push(piece);
    if (this.#secondsOf(this.#take) >= LONGEST_TAKE) this.stopRecording();
    soundLevel(piece).then(
      (level) => {
        if (this.on.value) this.level.value = level;
      },
      () => undefined,
    );
  }

  async #teachTake(take: Float32Array[], { into, burst }: Recording) {
    const { app } = this.editor;
    const { samples, rate } = this.#soundOf(take);
    const sound = { samples: samples.subarray(Math.round(CLICK * rate)), rate };
    try {
      const repeats = await withFiles((api) => api.repeatsIn(sound));
      const examples = repeats.map((repeat) => exampleOf(repeat, { burst }));
      const name = this.editor.classOf(into)?.name;
      if (name === undefined) throw new Error("its class was removed");
      if (examples.length > 0) this.editor.teach(name, examples);
      else this.notice.value = NOTHING_HEARD;
    } catch (error) {
      app.failing("The recording was not added.")(error);
    }
  }

  get #rate() {
    return this.#context?.sampleRate ?? Number.NaN;
  }

  #secondsOf(pieces: Float32Array[]) {
    return (pieces.length * (pieces[0]?.length ?? 0)) / this.#rate;
  }

  #soundOf(pieces: Float32Array[]) {
    const size = pieces[0]?.length ?? 0;
    const samples = new Float32Array(pieces.length * size);
    for (const [i, piece] of pieces.entries()) samples.set(piece, i * size);
    return { samples, rate: this.#rate };
  }
}
