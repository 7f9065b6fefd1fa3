// A new neuron's options. Their names, types, ranges and defaults are the core's.
import { checkFlag, checkNumber, checkOptions, checkText, checkWhole } from "./checks.js";
import { flatRows } from "./rows.js";
import type { NeuronOptions } from "./types.js";

const checksByType = {
  flag: checkFlag,
  count: (name: string, value: unknown) => checkWhole(name, value, 0, Number.MAX_SAFE_INTEGER),
  number: (name: string, value: unknown) => checkNumber(name, value as number),
  text: checkText,
};

/** `optionTypes` in bindings.cpp makes it. */
export type OptionTypes = Record<string, keyof typeof checksByType>;

/** With their types checked, as `create` in bindings.cpp takes them. */
export function coreOptions(options: NeuronOptions, types: OptionTypes): object {
  checkOptions(options, ["inputSize", ...Object.keys(types), "sample", "exhaustive"]);
  for (const [name, type] of Object.entries(types)) {
    const value = options[name as keyof NeuronOptions];
    if (value !== undefined) checksByType[type](name, value);
  }
  if (options.exhaustive !== undefined) checkFlag("exhaustive", options.exhaustive);
  const { sample, inputSize: size } = options;
  const inputSize = size === undefined ? 0 : checkWhole("inputSize", size);
  const rows = sample === undefined ? undefined : flatRows("sample", sample, inputSize);
  return { ...options, inputSize, sample: rows };
}
