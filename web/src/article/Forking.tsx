import { SHARDS } from "../training/shard-layout";
import { TrainingFigure } from "../training/TrainingFigure";
import { Figure } from "../ui/Figure";
import { count } from "../ui/format";

export function Forking() {
  return (
    <section>
      <h2>A new world gets a new page</h2>
      <p>
        A neural network that learns a second task overwrites the weights that served the first.
        This neuron keeps its charts and landmarks on <dfn>pages</dfn>, and only one page learns at
        a time. When its input stops looking familiar it <dfn>forks</dfn>: it opens a blank page and
        leaves the old one exactly as it was.
      </p>
      <p>
        Press <b>Play</b> to train a fresh neuron on handwritten digits. Once it reads them well,
        press <b>New world</b> to shuffle the pixels of every image from then on. Nobody tells the
        neuron. Watch it notice, and watch what happens to the first world’s accuracy.
      </p>
      <Figure
        name="Training live"
        caption={`Accuracy is measured on ${count(SHARDS.testImages)} test images that the neuron never learns from, without telling it their world. Each page shows the means of its classes, and each world the same digit. Playing is slowed down for the eye; the speed counts only the time spent learning.`}
      >
        <TrainingFigure />
      </Figure>
      <p>
        Nothing is overwritten, and that has a price: every world adds a page, so memory grows with
        the number of worlds. The neuron also tells worlds apart only by how they look, and it needs
        a few batches of one before it can notice the next.
      </p>
    </section>
  );
}
