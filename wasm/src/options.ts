// A new neuron's options. Their names, types, ranges and defaults are the core's.
import { checkFlag, checkNumber, checkOptions, checkText, checkWhole, refuse } from "./checks.js";
import { flatRows } from "./rows.js";
import { isRecord } from "./table.js";
import type { ClassWeight, NeuronOptions } from "./types.js";

const checksByType = {
  flag: checkFlag,
  count: (name: string, value: unknown) => checkWhole(name, value, 0, Number.MAX_SAFE_INTEGER),
  number: (name: string, value: unknown) => checkNumber(name, value as number),
  text: checkText,
};

/** `optionTypes` in bindings.cpp makes it. */
export type OptionTypes = Record<string, keyof typeof checksByType>;

/** As the core takes it. */
export function classWeightText(weights: ClassWeight): string {
  if (typeof weights === "string") return checkText("classWeight", weights);
  if (!isRecord(weights) || weights instanceof Map) {
    refuse("classWeight", `"balanced" or an object of weights by label`, weights);
  }
  const pairs = Object.entries(weights).map(([label, weight]) => {
    const escaped = checkText("a label", label).replace(/[\\,]/g, "\\$&");
    return `${escaped}=${checkNumber(`the weight of "${label}"`, weight)}`;
  });
  return pairs.join(",");
}

/** With their types checked, as `create` in bindings.cpp takes them. */
export function coreOptions(options: NeuronOptions, types: OptionTypes): object {
  checkOptions(options, ["inputSize", ...Object.keys(types), "sample", "exhaustive", "onProgress"]);
  const { classWeight: weights = "" } = options;
  const given = { ...options, classWeight: classWeightText(weights) };
  for (const [name, type] of Object.entries(types)) {
    const value = given[name as keyof NeuronOptions];
    if (value !== undefined) checksByType[type](name, value);
  }
  if (options.exhaustive !== undefined) checkFlag("exhaustive", options.exhaustive);
  const { sample, inputSize: size } = options;
  const inputSize = size === undefined ? 0 : checkWhole("inputSize", size);
  const rows = sample === undefined ? undefined : flatRows("sample", sample, inputSize);
  return { ...given, inputSize, sample: rows };
}
