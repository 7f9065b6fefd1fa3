// What the digit reader learns, and in which order.
import { Neuron } from "atlas-neuron";
import { brushed } from "./brush.ts";
import { batch, inputSize, type PenDigit, readMnist } from "./digits.ts";
import { otherHands } from "./hands.ts";
import { withoutSection } from "./sections.ts";
import { typedDigits } from "./typed.ts";

export async function withoutPens(): Promise<Neuron> {
  const neuron = await Neuron.create({ inputSize, input: "drawings", deskew: true });
  neuron.learn(...batch([...(await typedDigits(1)), ...(await otherHands(100))]), { page: "new" });
  neuron.learn(...batch(readMnist("train")), { page: "new" });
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
