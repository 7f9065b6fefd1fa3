import { SHARDS } from "../data/shard-layout";
import { LessonsFigure } from "../pad-lessons/LessonsFigure";
import type { Reader } from "../reading/reader";
import { Figure } from "../ui/Figure";
import { count } from "../ui/format";

export function Teaching({ reader }: { reader: Reader }) {
  return (
    <section>
      <h2 id="teach">Teach it something of your own</h2>
      <p>
        Draw a letter, an arrow or a heart, give it a name, and teach it about five times. Your
        lessons get a page of their own, so each counts at once, and the digits’ pages are not
        touched. A symbol that looks like a digit still competes with it: the accuracy shows what
        that costs.
      </p>
      <Figure
        name="Teach it"
        caption={`Each drawing is learned with a few slightly bent copies of it. Tap one to delete it. Accuracy is measured on ${count(SHARDS.testImages)} test digits. The pretrained neuron reads their edges, while the race stays on pixels because shuffled pixels have no edges. Download saves the neuron as an .atlas file; Open takes any that reads 28 by 28 pixels, and keeps your lessons on top.`}
      >
        <LessonsFigure reader={reader} />
      </Figure>
    </section>
  );
}
