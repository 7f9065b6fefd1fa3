// The form in which a project keeps a sound: a WAV file of one channel and 16 bits.
import type { Clip } from "atlas-neuron";

export const WAV = "audio/wav";
const HEADER_BYTES = 44;
const RATE_AT = 24;
const FULL_SCALE = 2 ** 15;

export const isSound = (content: unknown): content is Blob =>
  content instanceof Blob && content.type === WAV;

function headerOf(rate: number, bytes: number) {
  const words = (...values: number[]) => Uint32Array.from(values);
  const halves = (...values: number[]) => Uint16Array.from(values);
  const [plainSamples, channels, bytesASample] = [1, 1, 2];
  const parts = [
    ["RIFF", words(HEADER_BYTES - 8 + bytes), "WAVE"],
    ["fmt ", words(16), halves(plainSamples, channels), words(rate, rate * bytesASample)],
    [halves(bytesASample, 8 * bytesASample), "data", words(bytes)],
  ];
  return new Blob(parts.flat());
}

export function wavOf({ samples, rate }: Clip): Blob {
  const whole = (sample: number) =>
    Math.max(-FULL_SCALE, Math.min(Math.round(sample * FULL_SCALE), FULL_SCALE - 1));
  const wholes = new Int16Array(samples.map(whole));
  return new Blob([headerOf(rate, wholes.byteLength), wholes], { type: WAV });
}

/** Whether `wavOf` could have written this file, at this rate. */
export async function isPlainWav(file: Blob, rate: number) {
  if (file.size <= HEADER_BYTES || file.size % 2 !== 0) return false;
  const bytesOf = async (header: Blob) => String(new Uint8Array(await header.arrayBuffer()));
  const expected = headerOf(rate, file.size - HEADER_BYTES);
  return (await bytesOf(file.slice(0, HEADER_BYTES))) === (await bytesOf(expected));
}

/** Only for what `wavOf` wrote. A worker has no decoder for other files. */
export async function clipOf(wav: Blob): Promise<Clip> {
  const file = await wav.arrayBuffer();
  const wholes = new Float32Array(new Int16Array(file, HEADER_BYTES));
  const rate = new DataView(file).getUint32(RATE_AT, true);
  return { samples: wholes.map((whole) => whole / FULL_SCALE), rate };
}
