// Sounds and their files as the core takes them: an array of floats for each channel.
import { arrayKind, checkNumber, refuse } from "./checks.js";
import { bytesOf, Unreadable } from "./item-files.js";
import { nodeFiles } from "./node.js";
import { once } from "./once.js";
import { importUnbundled } from "./optional.js";
import { loadPreparing } from "./preparing.js";
import { floatsOf, isList } from "./rows.js";
import type { Bytes, Numbers, Sound, SoundSource } from "./types.js";

export interface Channels {
  channels: Float32Array[];
  rate: number;
}

type Decode = (file: Bytes, rate: number) => Promise<Channels>;

interface NodeDecoder {
  default(file: Bytes): Promise<{ channelData: Float32Array[]; sampleRate: number }>;
}

const loadNodeDecoder = once(async (): Promise<Decode> => {
  const decoder = await importUnbundled<NodeDecoder>(["@audio/decode"]).catch((cause: unknown) => {
    throw new Error("sound files need a decoder in Node: npm install @audio/decode", { cause });
  });
  return async (file) => {
    const { channelData, sampleRate } = await decoder.default(file);
    return { channels: channelData, rate: sampleRate };
  };
});

function channelsOfBuffer(buffer: AudioBuffer): Channels {
  const { numberOfChannels: length, sampleRate: rate } = buffer;
  return { channels: Array.from({ length }, (_, i) => buffer.getChannelData(i)), rate };
}

function browserDecoder(): Decode {
  if (!("OfflineAudioContext" in globalThis)) {
    throw new Error("a worker cannot decode sound files: give it what readSound() gives the page");
  }
  return async (file, rate) => {
    // At the file's own rate, the browser leaves the resampling to the core.
    const context = new OfflineAudioContext(1, 1, rate >= 8000 && rate <= 96_000 ? rate : 48_000);
    return channelsOfBuffer(await context.decodeAudioData(file.slice().buffer));
  };
}

/** A WAV file that was written as a stream, with the lengths that it turned out to have. */
function withLengths(file: Bytes, lengthAt: number): Bytes {
  const copy = new Uint8Array(file);
  const view = new DataView(copy.buffer);
  for (const at of [4, lengthAt]) view.setUint32(at, file.length - at - 4, true);
  return copy;
}

async function decodeFile(tagged: Bytes): Promise<Channels> {
  if (tagged.length === 0) throw new Unreadable("it is empty");
  const core = await loadPreparing();
  const decode = nodeFiles() ? await loadNodeDecoder() : browserDecoder();
  const file = tagged.subarray(core.id3TagBytes(tagged.subarray(0, 10)));
  const start = file.subarray(0, core.soundHeaderBytes);
  const { rate, openLengthAt } = core.soundHeader(start);
  const whole = openLengthAt > 0 ? withLengths(file, openLengthAt) : file;
  const sound = await decode(whole, rate).catch(() => undefined);
  const seconds = sound?.channels[0] ? sound.channels[0].length / sound.rate : 0;
  const fault = core.checkWholeSound(start, file.subarray(-core.soundHeaderBytes), seconds);
  if (fault) throw new Unreadable(`it ${fault.message}`);
  if (!sound) throw new Unreadable("it is damaged, or of a kind that cannot be opened here");
  if (seconds === 0) throw new Unreadable("it holds no sound");
  return sound;
}

function channelOf(samples: Numbers): Float32Array {
  const floats = floatsOf("samples", samples);
  return arrayKind(samples) === "Int16Array" ? floats.map((sample) => sample / 2 ** 15) : floats;
}

export async function decodeSound(source: SoundSource): Promise<Channels> {
  if (arrayKind(source)?.match(/^(Float|Int16)/)) {
    throw new TypeError("samples need their rate: give { samples, rate }");
  }
  const file = await bytesOf(source);
  if (file) return decodeFile(file);
  const fields: Partial<Sound & AudioBuffer> = Object(source);
  if (fields.getChannelData) return channelsOfBuffer(source as AudioBuffer);
  if (!isList(fields.samples)) refuse("a sound", "a file or { samples, rate }", source);
  const { samples, rate } = source as Sound;
  const channels = ((isList(samples[0]) ? samples : [samples]) as Numbers[]).map(channelOf);
  if (channels.some(({ length }) => length !== channels[0]?.length)) {
    throw new TypeError("a sound's channels must be equally long");
  }
  return { channels, rate: checkNumber("rate", rate) };
}

/** So that the module never holds much of a long sound. */
export function* piecesOf({ channels }: Channels): Generator<Float32Array[]> {
  const most = 2 ** 16;
  for (let at = 0; at < (channels[0]?.length ?? 0); at += most) {
    yield channels.map((channel) => channel.subarray(at, at + most));
  }
}
