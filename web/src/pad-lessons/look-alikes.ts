// What the page says when a lesson has not taken.
import { inWords, quoted } from "../ui/format";
import type { TestedLesson } from "./pad-neuron";

type Tested = Pick<TestedLesson, "label" | "readAs" | "resembles">;

export const hasTaken = ({ label, readAs }: Tested) => label === readAs;

/** Under the answer to a drawing that has just been corrected. */
export function afterCorrection(lesson: Tested): string {
  if (hasTaken(lesson)) return `Learned as ${lesson.label}.`;
  return `Still read as ${quoted(lesson.readAs)}: that and ${quoted(lesson.label)} look alike.`;
}

/** A lesson can take, and the next drawing of it still be read as the class that it resembles. */
function resemblance(lessons: Tested[]): string | undefined {
  const rivals = [...new Set(lessons.flatMap(({ resembles }) => resembles ?? []))];
  if (rivals.length === 0) return undefined;
  return `It looks like ${inWords(rivals.map(quoted))}, and may be read so. More drawings of it help.`;
}

/** Under the lessons of one class. Nothing if all have taken and resemble no other class. */
export function lookAlikes(lessons: Tested[]): string | undefined {
  const misread = lessons.filter((lesson) => !hasTaken(lesson));
  if (misread.length === 0) return resemblance(lessons);
  const rivals = inWords([...new Set(misread.map(({ readAs }) => quoted(readAs)))]);
  const which = lessons.length === 1 ? "This one" : `${misread.length} of these`;
  return `${which} ${misread.length === 1 ? "is" : "are"} still read as ${rivals}: they look alike.`;
}
