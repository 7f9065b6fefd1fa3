import { AtlasFigure } from "../atlas/AtlasFigure";
import { SHARDS } from "../data/shard-layout";
import { FlowerFigure } from "../flowers/FlowerFigure";
import { NoiseFigure } from "../noise/NoiseFigure";
import { Controls } from "../race/Controls";
import { RaceFigure } from "../race/RaceFigure";
import type { Race } from "../race/race";
import { swapsLabels } from "../race/worlds";
import type { Reader } from "../reading/reader";
import { Figure } from "../ui/Figure";
import { count } from "../ui/format";

const WORLDS = {
  permuted: "the same images, with the pixels shuffled in a new way each time",
  rotated: "the same images, turned by a new angle each time",
  split: "two new classes each time",
  swapped: "the same kind of images, with two labels changing places",
};

/** Four views of one run. They are one section, so that its controls can follow the reader. */
export function Learning({ race, reader }: { race: Race; reader: Reader }) {
  const curves = swapsLabels(race.run.value.setup)
    ? "Each curve is the accuracy on test images of the two swapped classes, by the labels that hold at the time. The large figure is the latest."
    : `Each curve is one world’s accuracy, and the large figure the mean of the worlds shown so far. The ${count(SHARDS.testImages)} test images are never learned, and come without a word about their world.`;
  return (
    <section>
      <h2 id="race">Networks forget</h2>
      <p>
        A network keeps all it knows in one set of weights. Teach it a second task, and it
        overwrites the weights that served the first. The usual cure is to store old examples and
        keep replaying them, as DER++ does.
      </p>
      <p>
        Here three learners meet a series of <dfn>worlds</dfn>:{" "}
        {WORLDS[race.run.value.setup.stream]}. Nobody tells them when the world changes. Each world
        gets a curve. <b>Watch what happens to it after its world has gone.</b>
      </p>
      <Controls race={race} />
      <Figure
        name="The race"
        caption={`${curves} Both networks have two hidden layers of 100 units. No world shows an image twice, and all of it is computed here, slowed down for the eye. The race stays on pixels, because shuffled pixels have no edges. So its neuron is less accurate than the pad’s, which reads edges.`}
      >
        <RaceFigure race={race} />
      </Figure>

      <h2 id="atlas">A new world gets a new page</h2>
      <p>
        The neuron keeps its charts and landmarks on <dfn>pages</dfn>, and only one page learns at a
        time. When its input stops looking familiar it <dfn>forks</dfn>: it opens a blank page and
        leaves the old one exactly as it was. What is never overwritten is never forgotten. Bring an
        old world back, and it looks for that world’s page. The line above the figures says if it
        errs.
      </p>
      <Figure
        name="The atlas"
        caption="The neuron in the race above, from inside. Each page shows the means of its classes. All pages vote on every answer, and the neuron tunes for itself how much charts count against landmarks, by testing itself on each batch before learning it."
      >
        <AtlasFigure race={race} />
      </Figure>

      <h2 id="flowers">A chart is a flower</h2>
      <p>
        In the middle is a class’s mean. Each petal is a direction in which the class varies: one
        slants the digit, another widens a loop. <b>Drag a petal</b> in or out to move the mean
        along it. Every image you can reach this way is one that the chart explains perfectly.
      </p>
      <Figure
        name="Charts as flowers"
        caption="The petals go clockwise from the top, strongest first. Pulling outwards adds ink where a petal has ink, and takes it away where it is orange. A petal is larger the more variation it has explained, so flowers grow while the race runs. Shuffled pixels are put back for the eye."
      >
        <FlowerFigure race={race} reader={reader} />
      </Figure>

      <h2 id="noise">Noise that is not noise</h2>
      <p>
        A page from a shuffled world looks like static, because the neuron never saw those pixels in
        order. But we know the shuffle. Put each pixel back where it came from, and see what the
        page has learned.
      </p>
      <Figure
        name="Noise that is not noise"
        caption="The mean of each class on one page. The neuron has no idea which pixels are neighbours, so a shuffled world is no harder for it than the plain one."
      >
        <NoiseFigure race={race} />
      </Figure>
    </section>
  );
}
