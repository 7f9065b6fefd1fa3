import { unwrap } from "./checks.js";
import { type Channels, decodeSound, piecesOf } from "./decode-sound.js";
import type { Embedder } from "./embedder.js";
import type { Listener as CoreListener, Embedding } from "./embedders.js";
import { inTurns } from "./in-turn.js";
import { loadPreparing } from "./preparing.js";
import { heard } from "./sound.js";
import type { Answer, SoundEvent, SoundSource } from "./types.js";

type Verdict = Pick<Answer, "label" | "probability" | "familiarity"> | undefined;

const formatOf = ({ channels, rate }: Channels) => `${channels.length} × ${rate} samples a second`;

/**
 * Finds what a neuron has been taught in a long recording or a live stream. It reports each event
 * once, and nothing for silence or unknown sounds. `ItemNeuron.listen` makes one.
 */
export class Listener {
  readonly #embedder: Embedder;
  readonly #ask: (row: Float32Array) => Verdict | Promise<Verdict>;
  readonly #familiarShare: number;
  #stream: { core: CoreListener; format: string } | undefined;
  readonly #inTurn = inTurns();

  /** For a neuron that is elsewhere, or is often replaced: `ask` gives its answer on a row. */
  constructor(
    embedder: Embedder,
    ask: (row: Float32Array) => Verdict | Promise<Verdict>,
    familiarShare = 0.94,
  ) {
    this.#embedder = embedder;
    this.#ask = ask;
    this.#familiarShare = familiarShare;
  }

  /**
   * Takes the next piece of the sound, of any length, and gives the events that have ended. Leave
   * the samples as they are until it has answered.
   */
  hear(piece: SoundSource): Promise<SoundEvent[]> {
    return this.#inTurn(async () => {
      const [module, sound] = await Promise.all([loadPreparing(), decodeSound(piece)]);
      this.#stream ??= {
        core: unwrap(module.newListener(sound.rate, sound.channels.length)),
        format: formatOf(sound),
      };
      const { core, format } = this.#stream;
      if (formatOf(sound) !== format) {
        throw new Error(`the sound began with ${format}, but goes on with ${formatOf(sound)}`);
      }
      const events: SoundEvent[] = [];
      for (const channels of piecesOf(sound)) {
        heard(core.add(channels));
        events.push(...(await this.#events(core)));
      }
      return events;
    });
  }

  /** Gives the events that were still sounding, and frees its memory. It can then start anew. */
  end(): Promise<SoundEvent[]> {
    return this.#inTurn(async () => {
      const core = this.#stream?.core;
      this.#stream = undefined;
      try {
        unwrap(core?.finish());
        return core ? await this.#events(core) : [];
      } finally {
        core?.delete();
      }
    });
  }

  async #events(core: CoreListener): Promise<SoundEvent[]> {
    const events: SoundEvent[] = [];
    const propose = () => unwrap<Embedding | undefined>(core.propose());
    for (let part = propose(); part; part = propose()) {
      const answer = await this.#ask(await this.#embedder.rowOf(part));
      if (!answer) continue;
      const { label, probability, familiarity } = answer;
      const event = unwrap(core.judge(label, probability, familiarity, this.#familiarShare));
      if (event) events.push(event);
    }
    return events;
  }
}
