import type { Reader } from "../reading/reader";
import { ReconstructionFigure } from "../reconstruction/ReconstructionFigure";
import { Figure } from "../ui/Figure";

export function Reasons({ reader }: { reader: Reader }) {
  return (
    <section>
      <h2 id="why">Why this answer</h2>
      <p>
        To read your drawing, every chart tries to redraw it. It starts from its mean, and moves
        along one direction after another, each time as far as brings it closest. The right chart
        has the moves it needs. A wrong one leaves ink unexplained.
      </p>
      <Figure
        name="Why this answer"
        caption="Two charts rebuild what is on the pad, starting with the neuron’s first and second choice. The pictures show ink, while the pretrained neuron measures its distances on the edges. The chart with the nearest mean is not always the one that ends closest. The answer also counts landmarks: the table has every term of the vote, each from the class’s best page. The list adds up the two terms of the landmarks."
      >
        <ReconstructionFigure reader={reader} />
      </Figure>
    </section>
  );
}
