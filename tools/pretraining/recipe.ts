// What the digit reader learns, and in which order.
import { Neuron } from "atlas-neuron";
import { brushed } from "./brush.ts";
import { batch, type Digit, inputSize, type PenDigit, readMnist } from "./digits.ts";
import { otherHands } from "./hands.ts";
import { withoutSection } from "./sections.ts";
import { typedDigits } from "./typed.ts";

/**
 * Deskewing leaves a line what it leans beyond these limits (core/atlas/input/deskew.cpp). If the
 * reader learned such 1s, nobody could teach it "/" or "\".
 */
function isNoSlash({ label, image }: Digit): boolean {
  if (label !== 1) return true;
  const side = Math.sqrt(inputSize);
  const sum = (of: (x: number, y: number) => number) =>
    image.reduce((all, ink, at) => all + ink * of(at % side, Math.floor(at / side)), 0);
  const middle = sum((_, y) => y) / sum(() => 1);
  const lean = sum((x, y) => x * (middle - y)) / sum((_, y) => (middle - y) ** 2);
  return lean > -0.3 && lean < 0.6;
}

export async function withoutPens(): Promise<Neuron> {
  const neuron = await Neuron.create({ inputSize, input: "drawings", deskew: true });
  neuron.learn(...batch([...(await typedDigits(1)), ...(await otherHands(100))]), { page: "new" });
  neuron.learn(...batch(readMnist("train").filter(isNoSlash)), { page: "new" });
  return neuron;
}

/** The pens come last, since the limit of familiarity follows the latest examples. */
export async function fileWith(pens: PenDigit[], base: Neuron): Promise<Uint8Array> {
  const neuron = base.clone();
  neuron.learn(...batch(await brushed(pens)), { page: 0 });
  neuron.learn(...batch(pens), { page: "new" });
  // An empty page stays open for lessons: among thousands of examples, one more would be lost.
  neuron.learn(new Float32Array(inputSize), ["blank"], { page: "new" });
  neuron.forgetLabel("blank");
  // The signatures of 15,000 rows that nobody will ask about would add a sixth to the download.
  return withoutSection(neuron.save({ bits: 8 }), "taught");
}
