import { count } from "../../ui/format";
import { LONGEST_SENTENCE, MOST_EXAMPLES, tidy } from "../project/project";

/** Typed or pasted lines, without the empty ones. */
export function sentencesInLines(text: string): string[] {
  const lines = text.split(/\r\n?|\n/).map(tidy);
  const real = lines.filter(Boolean);
  if (real.length > MOST_EXAMPLES) {
    throw new Error(`there are ${count(real.length)}, and the most is ${count(MOST_EXAMPLES)}`);
  }
  const long = lines.findIndex((line) => line.length > LONGEST_SENTENCE);
  if (long >= 0) {
    throw new Error(`line ${long + 1} is longer than ${count(LONGEST_SENTENCE)} characters`);
  }
  return real;
}
