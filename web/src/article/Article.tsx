import "./article.css";
import type { Race } from "../race/race";
import { Problem } from "../reading/Problem";
import { ReadingFigure } from "../reading/ReadingFigure";
import type { Reader } from "../reading/reader";
import { Figure } from "../ui/Figure";
import { SiteNav } from "../ui/SiteNav";
import { Credits } from "./Credits";
import { Findings } from "./Findings";
import { Learning } from "./Learning";
import { Limits } from "./Limits";
import { Photographs } from "./Photographs";
import { Reasons } from "./Reasons";
import { Teaching } from "./Teaching";

const CONTENTS = {
  race: "The race",
  atlas: "The atlas",
  flowers: "Flowers",
  noise: "Noise",
  why: "Why this answer",
  teach: "Teach it",
  results: "Results",
  photos: "Photographs",
};

export function Article({ reader, race }: { reader: Reader; race: Race }) {
  return (
    <>
      <main>
        <SiteNav here="" />
        <header>
          <h1>The Atlas neuron</h1>
          <p>A classifier that keeps learning without forgetting, running here in your browser.</p>
        </header>
        <Figure
          name="Reading a digit"
          caption="Each class loses points for what its chart cannot explain, and for how far away its nearest landmarks are. The shortest bar wins. You can also drop or paste a picture. Nothing leaves this device."
        >
          <ReadingFigure reader={reader} />
        </Figure>
        <p>
          There is no deep network behind that answer, and no backpropagation. The neuron saw each
          training image once, and kept two things about every class: <dfn>landmarks</dfn>, which
          are typical examples, and a <dfn>chart</dfn>, which is the class’s average image with the
          directions in which it varies most. It compares images by their <dfn>edges</dfn>: which
          way the outline of the ink runs, place by place.
        </p>
        <nav class="contents" aria-label="Contents">
          {Object.entries(CONTENTS).map(([id, title]) => (
            <a key={id} href={`#${id}`}>
              {title}
            </a>
          ))}
        </nav>
        <Learning race={race} reader={reader} />
        <Reasons reader={reader} />
        <Teaching reader={reader} />
        <Findings />
        <Photographs />
        <Limits />
        <Problem reader={reader} />
      </main>
      <Credits />
    </>
  );
}
