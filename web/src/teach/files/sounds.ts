import { type Clip, spectrogram, splitSound } from "atlas-neuron";
import { megabytes } from "../../ui/format";
import { clipOf, isPlainWav, wavOf } from "./wav";

/** Of every clip that the package gives. */
const RATE = 16_000;
const MOST_BYTES = 50e6;
const MOST_MINUTES = 5;
/** After this long a pause, a sound's start may no longer be among the recent samples. */
const ENDED_SECONDS = 0.5;

/** Browsers decode sound only on the page's own thread. */
export type DecodeSound = (file: Blob) => Promise<Clip>;

const secondsOf = ({ samples, rate }: Clip) => samples.length / rate;

export async function soundToKeep(file: Blob, decode: DecodeSound): Promise<Blob> {
  if (file.size > MOST_BYTES) throw new Error(`it is larger than ${megabytes(MOST_BYTES)}`);
  // A browser's decoder would round a saved project's own files a little differently.
  const clip = await ((await isPlainWav(file, RATE)) ? clipOf(file) : decode(file));
  if (secondsOf(clip) > 60 * MOST_MINUTES) throw new Error(`it lasts over ${MOST_MINUTES} minutes`);
  return wavOf(clip);
}

/** A take, cut at its pauses. */
export async function repeatsIn(take: Blob | Clip): Promise<Blob[]> {
  return (await splitSound(take instanceof Blob ? await clipOf(take) : take)).map(wavOf);
}

/** The last sound in what a microphone has just heard, cut as a lesson would be. */
export async function latestSound(recent: Clip) {
  const last = (await splitSound(recent)).at(-1);
  const ended = !!last && secondsOf(recent) - last.start - secondsOf(last) > ENDED_SECONDS;
  return { wav: last && wavOf(last), ended };
}

/** Dark ink on nothing. */
export async function pictureOfSound(wav: Blob): Promise<ImageData> {
  const { data, width, height } = await spectrogram(await clipOf(wav));
  const picture = new ImageData(width, height);
  for (const [pixel, loudness] of data.entries()) picture.data[4 * pixel + 3] = 255 * loudness ** 2;
  return picture;
}
