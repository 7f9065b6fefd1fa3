import { Failure } from "../ui/Failure";
import { Figure } from "../ui/Figure";
import { SiteNav } from "../ui/SiteNav";
import { AgreementFigure } from "./AgreementFigure";
import { HintonFigure } from "./HintonFigure";
import { OwnFigure } from "./own/OwnFigure";
import type { Studio } from "./own/studio";
import { ParseFigure } from "./ParseFigure";
import { RingFigure } from "./RingFigure";
import type { Ring } from "./ring";
import { ScoresFigure } from "./ScoresFigure";
import { LOCKED_WITHIN_DEGREES } from "./sentences";
import { TrainingFigure } from "./TrainingFigure";
import type { Trainer } from "./trainer";

function Trouble({ trainer }: { trainer: Trainer }) {
  const cause = trainer.failure.value;
  if (!cause) return null;
  return (
    <div class="problem">
      <Failure what="The machine has stopped." cause={cause} onRetry={() => trainer.load()} />
    </div>
  );
}

export function Article({
  trainer,
  ring,
  studio,
}: {
  trainer: Trainer;
  ring: Ring;
  studio: Studio;
}) {
  return (
    <>
      <main>
        <SiteNav here="locks/" />
        <header>
          <h1>Canonical locks</h1>
          <p>
            Parts and wholes from one example, learned here in your browser.{" "}
            <a href="#own">Try it on your own pictures</a>.
          </p>
        </header>
        <Figure
          name="Locking three parts"
          caption={`Drag a part around the ring. A small net then learns to move all three towards the dashed angle, and they are locked once each is within ${LOCKED_WITHIN_DEGREES}° of it. The vectors have 16 dimensions; the ring shows their angles to the whole, and a small circle where each began.`}
        >
          <RingFigure ring={ring} />
        </Figure>
        <p>
          An eye is part of a face. One way to say so is to give each a vector, and to hold the two
          at a fixed angle: a <dfn>lock</dfn>. Parts that have collapsed onto their whole say
          nothing, so the net must first pull them away from it.
        </p>
        <section>
          <h2>One face is the whole training set</h2>
          <p>
            The <dfn>perception machine</dfn> gives every pixel a column of five vectors, from the
            finest part up to the whole head. It learns from a single labelled face, which it moves,
            turns, recolours and sets on new backgrounds. Unlike the Atlas neuron, it uses
            backpropagation.
          </p>
          <Figure
            name="Training on one face"
            caption="All faces come from a seeded generator, so their labels are exact. Pick an unseen face to examine it below."
          >
            <TrainingFigure trainer={trainer} />
          </Figure>
          <h2>Every pixel has a path</h2>
          <p>
            Each level has its own opinion of each pixel. The pixel then takes the path from part to
            whole that they like best together, so a parse is always a tree.
          </p>
          <Figure
            name="Parsing a face"
            caption="Point at a pixel for its path. The machine looks at all four quarter-turns of a picture, so without noise those change nothing. Angles in between are harder. Cover is the share of the picture that is hidden."
          >
            <ParseFigure trainer={trainer} />
          </Figure>
          <h2>Agreement</h2>
          <p>
            In each round a vector leans towards its most similar neighbour, a part votes for its
            whole, and the whole draws the part towards what it expects. No label is involved.
            Vectors that agree form <dfn>islands</dfn>.
          </p>
          <Figure
            name="Islands of agreement"
            caption="Like vectors have like colours. Once the machine is trained, the islands are already there at round 0: the encoder draws them, and agreement only smooths them."
          >
            <AgreementFigure trainer={trainer} />
          </Figure>
          <p>
            For a whole to expect the right parts, the top-down net must undo the bottom-up one. As
            the two align, their product turns into a diagonal line.
          </p>
          <Figure
            name="Weights as they align"
            caption="Hinton diagrams of one layer. A square’s area is a weight’s size: white above zero, black below."
          >
            <HintonFigure trainer={trainer} />
          </Figure>
          <h2>Is it more than a good guess?</h2>
          <p>
            Most pixels are background, and heads are near the middle. Copying the example’s labels
            onto every face is therefore right at many pixels. Mean IoU, the overlap with the true
            shape of each class, is harder to fool.
          </p>
          <Figure
            name="Scores and controls"
            caption="The face that you picked above, with its finest labels, and the scores over all unseen faces. Turn, Cover and Noise apply to both. “No agreement” is the same machine at round 0, and “Majority” calls every pixel the commonest class."
          >
            <ScoresFigure trainer={trainer} />
          </Figure>
          <p>
            Copying never looks at the face, so covering it or adding noise costs only the machine.
            And these faces are easy: on realistic ones, the machine gains far less over copying.
          </p>
          <h2 id="own">Parse pictures of your own</h2>
          <p>
            One photograph is too little to learn to see from. So here the machine can borrow the
            eyes of DINOv2, a pretrained network, and learns only what your parts are called.
            Neighbouring pixels then agree on where the borders run.
          </p>
          <Figure
            name="Your own pictures"
            caption="Pick a colour and paint that part, name it, and say which whole it is a part of. Then add other pictures of the same kind of thing, and parse. The machine also learns the mirror image, so call twins “left …” and “right …”. Your pictures never leave this device, and this browser keeps your work."
          >
            <OwnFigure studio={studio} />
          </Figure>
        </section>
        <Trouble trainer={trainer} />
      </main>
      <footer>
        <h2>Credits</h2>
        <p>
          The method is that of <cite>Canonical locks that encode part-whole hierarchies</cite>, by
          Rajat Modi and Yogesh Singh Rawat (arXiv 2609.26046). The sizes, the augmentation and the
          controls are ours. DINOv2 is by Maxime Oquab and others at Meta AI, under the Apache 2.0
          licence.
        </p>
        <p>
          The text is set in Source Serif, by Adobe, under the SIL Open Font License. All that this
          page includes comes with <a href="licenses.txt">its licence</a>.
        </p>
      </footer>
    </>
  );
}
