import { PrototypeFigure } from "../photos/PrototypeFigure";
import { MemoryOnPhotographs } from "../results/Memory";
import { WithResults } from "../results/WithResults";
import { Figure } from "../ui/Figure";

export function Photographs() {
  return (
    <section data-takes-no-digit>
      <h2 id="photos">And photographs?</h2>
      <p>
        Two photographs of a cat may not have one pixel in common. So for photographs the neuron
        first learns, without labels, which small patches are typical. It then describes each
        picture by how strongly each corner of it shows each of these <dfn>prototypes</dfn>.
      </p>
      <Figure
        name="The map of prototypes"
        caption="The prototypes of a small patch layer, with similar ones as neighbours (the article’s Figure 9). Nobody asked for edges, stripes or colours: they are what k-means finds in the patches of CIFAR-10."
      >
        <PrototypeFigure />
      </Figure>
      <p>
        On these features, charts are not enough. What counts is how all classes vary together,
        which is why linear discriminant analysis (LDA) beats the article’s neuron. For photographs,
        plus takes that <dfn>shared covariance</dfn> as its only evidence. So here it is in effect
        streaming LDA, and owes its lead to a better layer.
      </p>
      <Figure
        name="Accuracy on photographs"
        caption="Validation accuracy after the last task, as in the article (its Figure 10). The settings of plus were chosen on those same images, so its figure on the test set, under the plot, is the one to trust. A number in brackets counts directions or, for plus, prototypes."
      >
        <WithResults show={MemoryOnPhotographs} />
      </Figure>
      <p>
        A pretrained network makes a far stronger layer. On top of one, you can{" "}
        <a href="teach/">teach the neuron your own photos, sentences or drawings</a>.
      </p>
    </section>
  );
}
