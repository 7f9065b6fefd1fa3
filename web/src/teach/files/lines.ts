import { count } from "../../ui/format";
import { LONGEST_SENTENCE, MOST_EXAMPLES, tidy } from "../project/project";

export interface Sentence {
  text: string;
  label?: string;
}

/** Without the empty ones, and within the limits. */
export function checked(sentences: Sentence[]) {
  const real = sentences.filter(({ text }) => text !== "");
  if (real.length > MOST_EXAMPLES) {
    throw new Error(
      `it has ${count(real.length)} sentences, and the most is ${count(MOST_EXAMPLES)}`,
    );
  }
  const long = sentences.findIndex(({ text }) => text.length > LONGEST_SENTENCE);
  if (long >= 0)
    throw new Error(`sentence ${long + 1} is longer than ${count(LONGEST_SENTENCE)} characters`);
  return real;
}

export const sentencesInLines = (text: string) =>
  checked(text.split(/\r\n?|\n/).map((line) => ({ text: tidy(line) })));
