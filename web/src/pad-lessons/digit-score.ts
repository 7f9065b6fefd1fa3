// Scores a neuron on digits, whatever the visitor has named its classes.
import { inWords, quoted } from "../ui/format";

export interface DigitScore {
  accuracy: number;
  /** Digits whose class goes by another name. */
  renamed: { digit: string; label: string }[];
  /** Digits that have no class. */
  missing: string[];
}

const isMostOf = (part: number, whole: number) => part > whole / 2;

/** A class stands for a digit if it gets most of that digit's images, and little else. */
export function scoreDigits(labels: string[], truths: string[], answers: string[]): DigitScore {
  const countOf = (all: string[], wanted: string) => all.filter((it) => it === wanted).length;
  const digits = [...new Set(truths)].sort();
  const score: DigitScore = { accuracy: 0, renamed: [], missing: [] };
  let right = 0;
  for (const digit of digits) {
    const given = answers.filter((_, row) => truths[row] === digit);
    const standsFor = (label: string) => {
      const hits = countOf(given, label);
      return isMostOf(hits, given.length) && isMostOf(hits, countOf(answers, label));
    };
    const label = labels.includes(digit)
      ? digit
      : labels.find((each) => !digits.includes(each) && standsFor(each));
    if (label === undefined) score.missing.push(digit);
    else right += countOf(given, label);
    if (label !== undefined && label !== digit) score.renamed.push({ digit, label });
  }
  return { ...score, accuracy: right / truths.length };
}

/** A note on how the accuracy was measured, if digits were renamed or forgotten. */
export function noteOn({ renamed, missing }: DigitScore): string {
  const names = renamed.map(({ digit, label }) => `${quoted(label)} as ${digit}`);
  return [
    names.length > 0 ? [`Counting ${inWords(names)}.`] : [],
    missing.length > 0 ? [`No class stands for ${inWords(missing)}: those count as wrong.`] : [],
  ]
    .flat()
    .join(" ");
}
