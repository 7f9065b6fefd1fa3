// The programs that go out with a neuron. They are the repository's own examples, so tests run them.
import drawingsJs from "../../../../examples/teach/drawings.mjs?raw";
import drawingsPy from "../../../../examples/teach/drawings.py?raw";
import photosJs from "../../../../examples/teach/photos.mjs?raw";
import photosPy from "../../../../examples/teach/photos.py?raw";
import sentencesJs from "../../../../examples/teach/sentences.mjs?raw";
import sentencesPy from "../../../../examples/teach/sentences.py?raw";
import type { Kind } from "../project/project";

export const PROGRAMS: Record<Kind, Record<string, string>> = {
  photos: { "classify.mjs": photosJs, "classify.py": photosPy },
  sentences: { "classify.mjs": sentencesJs, "classify.py": sentencesPy },
  drawings: { "classify.mjs": drawingsJs, "classify.py": drawingsPy },
};
