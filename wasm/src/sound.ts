import { checkFloats, unwrap } from "./checks.js";
import { decodeSound, piecesOf } from "./decode-sound.js";
import type { Clip as CoreClip, Embedding, MonoStream } from "./embedders.js";
import { Unreadable } from "./item-files.js";
import { loadPreparing } from "./preparing.js";
import type { Clip, SoundSource } from "./types.js";

/** What the core finds wrong with a sound's samples is a flaw of that sound alone. */
export function heard<Result>(result: Result | Error): Result {
  if (result instanceof Error) throw new Unreadable(result.message.replace(/^holds/, "it holds"));
  return result;
}

/** For the embedder's network. */
export async function prepareSound(source: SoundSource): Promise<Embedding> {
  const sound = await decodeSound(source);
  const clip = heard<CoreClip>((await loadPreparing()).newClip(sound.rate, sound.channels.length));
  try {
    for (const piece of piecesOf(sound)) heard(clip.add(piece));
    return heard(clip.finish());
  } finally {
    clip.delete();
  }
}

/**
 * Decodes a file, or takes samples, and gives one channel at 16 kHz. Browsers decode files only on
 * the page's own thread, so give a worker what this returns.
 */
export async function readSound(source: SoundSource): Promise<Clip> {
  const [core, sound] = await Promise.all([loadPreparing(), decodeSound(source)]);
  const stream = heard<MonoStream>(core.newMonoStream(sound.rate, sound.channels.length));
  try {
    const parts = Array.from(piecesOf(sound), (piece) => heard<Float32Array>(stream.add(piece)));
    parts.push(heard(stream.finish()));
    const samples = new Float32Array(parts.reduce((sum, part) => sum + part.length, 0));
    let at = 0;
    for (const part of parts) {
      samples.set(part, at);
      at += part.length;
    }
    return { samples, rate: core.soundRate };
  } finally {
    stream.delete();
  }
}

/**
 * Cuts a take with several repeats at its pauses. `start` is in seconds. A steady sound gives one
 * clip, and silence none.
 */
export async function splitSound(source: SoundSource): Promise<(Clip & { start: number })[]> {
  const { samples, rate } = await readSound(source);
  return unwrap<[number, number][]>((await loadPreparing()).repeatsIn(samples)).map(
    ([first, end]) => ({ samples: samples.slice(first, end), rate, start: first / rate }),
  );
}

/**
 * A picture of a sound, from 0 to 1 and line by line, with the highest pitch on top. A column is
 * 10 ms, or more where there would be over 512.
 */
export async function spectrogram(
  source: SoundSource,
): Promise<{ data: Float32Array; width: number; height: number }> {
  const { samples } = await readSound(source);
  return unwrap((await loadPreparing()).spectrogram(samples));
}

/** For a meter: 0 at -70 dB, and 1 at full scale. Give it the latest 50 ms or so. */
export async function soundLevel(samples: Float32Array): Promise<number> {
  return unwrap((await loadPreparing()).soundLevel(checkFloats("samples", samples)));
}
