// Passes a microphone's samples to the page, which is the only way to get them raw.

declare const AudioWorkletProcessor: new () => { port: MessagePort };
declare function registerProcessor(name: string, processor: unknown): void;

/** About 40 ms. The browser hands over 128 at a time, which would be a flood of messages. */
const SAMPLES_A_PIECE = 2048;

class Pieces extends AudioWorkletProcessor {
  readonly #piece = new Float32Array(SAMPLES_A_PIECE);
  #filled = 0;

  process([channels]: Float32Array[][]) {
    for (const sample of channels?.[0] ?? []) {
      this.#piece[this.#filled] = sample;
      this.#filled = (this.#filled + 1) % SAMPLES_A_PIECE;
      if (this.#filled === 0) this.port.postMessage(this.#piece);
    }
    return true;
  }
}

registerProcessor("pieces", Pieces);

export {};
