import { Neuron } from "atlas-neuron";
import { PIXELS } from "../data/shard-layout";
import type { Amendment, Lesson } from "./lesson-set";
import { withVariations } from "./variations";

/** A neuron from a file, if it can stand behind the pad. */
export async function loadBase(bytes: Uint8Array): Promise<Neuron> {
  const neuron = await Neuron.load(bytes);
  try {
    if (neuron.inputSize !== PIXELS) {
      throw new Error(`that neuron reads ${neuron.inputSize} numbers, not 28 by 28 pixels`);
    }
    neuron.flush();
    return neuron;
  } catch (error) {
    neuron.dispose();
    throw error;
  }
}

/** A later release may ship another pretrained neuron, so what is not there is passed over. */
function apply(neuron: Neuron, amendment: Amendment) {
  switch (amendment.kind) {
    case "rename":
      if (neuron.labels.includes(amendment.from)) neuron.renameLabel(amendment.from, amendment.to);
      break;
    case "forget class":
      if (neuron.labels.includes(amendment.label)) neuron.forgetLabel(amendment.label);
      break;
    case "forget page":
      if (amendment.page < neuron.pages) neuron.forgetPage(amendment.page);
  }
}

/** An amended copy. The page shows its evidence on every class, so it must guess none. */
export function amend(base: Neuron, amendments: Amendment[]): Neuron {
  const copy = base.clone();
  copy.exhaustive = true;
  try {
    for (const amendment of amendments) apply(copy, amendment);
    if (copy.labels.length === 0) throw new Error("that would leave the neuron without a class");
    return copy;
  } catch (error) {
    copy.dispose();
    throw error;
  }
}

/** All but an empty last page, such as the reader of digits keeps open for lessons. */
export function pagesInUse(neuron: Neuron): number {
  return neuron.pages - (neuron.describe().at(-1)?.classes.length === 0 ? 1 : 0);
}

/**
 * Gives a neuron a last page of nothing but the lessons. Among the thousands of examples on a
 * full page, one more would change almost nothing.
 */
export async function learnLessons(neuron: Neuron, lessons: Lesson[]) {
  if (lessons.length === 0) return;
  const varied = await withVariations(lessons.map(({ image }) => image));
  const labels = lessons.flatMap(({ label }, i) => varied[i]?.map(() => label) ?? []);
  const page = pagesInUse(neuron);
  neuron.learn(varied.flat(), labels, { page: page < neuron.pages ? page : "new" });
}
