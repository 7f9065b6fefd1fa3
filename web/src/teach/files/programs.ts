// The programs that go out with a neuron. They are the repository's own examples, so tests run them.
import drawingsJs from "../../../../examples/teach/drawings.mjs?raw";
import drawingsPy from "../../../../examples/teach/drawings.py?raw";
import itemsJs from "../../../../examples/teach/items.mjs?raw";
import itemsPy from "../../../../examples/teach/items.py?raw";
import type { Kind } from "../project/project";

export const PROGRAMS: Record<Kind, Record<string, string>> = {
  photos: { "classify.mjs": itemsJs, "classify.py": itemsPy },
  sounds: { "classify.mjs": itemsJs, "classify.py": itemsPy },
  sentences: { "classify.mjs": itemsJs, "classify.py": itemsPy },
  drawings: { "classify.mjs": drawingsJs, "classify.py": drawingsPy },
};
