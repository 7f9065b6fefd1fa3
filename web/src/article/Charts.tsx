import type { Reader } from "../reading/reader";
import type { Comparison } from "../reconstruction/comparison";
import { ReconstructionFigure } from "../reconstruction/ReconstructionFigure";
import { Figure } from "../ui/Figure";

export function Charts(props: { comparison: Comparison; reader: Reader }) {
  return (
    <section>
      <h2>Every chart tries to redraw your digit</h2>
      <p>
        A chart starts from its mean, a blur of all the examples it has met. Then it moves along one
        direction after another, each time as far as brings it closest to your drawing. One
        direction may widen a loop, the next lengthen a tail. The right chart has the moves it
        needs. A wrong one leaves ink unexplained.
      </p>
      <Figure
        name="Rebuilding a digit"
        caption="Two charts rebuild the digit on the pad, starting with the neuron’s first and second choice. The chart with the nearest mean is not always the one that ends closest. The answer also counts landmarks, so it can differ from the winner here."
      >
        <ReconstructionFigure {...props} />
      </Figure>
    </section>
  );
}
