import "./article.css";
import type { Drawing } from "../reading/drawing";
import { ReadingFigure } from "../reading/ReadingFigure";
import type { Reader } from "../reading/reader";
import type { Comparison } from "../reconstruction/comparison";
import { Figure } from "../ui/Figure";
import { Charts } from "./Charts";
import { Credits } from "./Credits";
import { Forking } from "./Forking";

interface Props {
  drawing: Drawing;
  reader: Reader;
  comparison: Comparison;
}

export function Article({ drawing, reader, comparison }: Props) {
  return (
    <>
      <main>
        <header>
          <h1>The Atlas neuron</h1>
          <p>A classifier that keeps learning without forgetting, running here in your browser.</p>
        </header>
        <Figure
          name="Reading a digit"
          caption="Each class loses points for what its chart cannot explain, and for how far away its nearest landmark is. The shortest bar wins. Your drawing never leaves this device."
        >
          <ReadingFigure drawing={drawing} reader={reader} />
        </Figure>
        <p>
          There is no deep network behind that answer, and no backpropagation. The neuron saw each
          training image once, and kept two things about every class: <dfn>landmarks</dfn>, which
          are typical examples, and a <dfn>chart</dfn>, which is the class’s average image with the
          directions in which it varies most.
        </p>
        <Charts comparison={comparison} reader={reader} />
        <Forking />
      </main>
      <Credits />
    </>
  );
}
