import { HundredWorlds } from "../results/HundredWorlds";
import { Leads } from "../results/Leads";
import { MainTable } from "../results/MainTable";
import { Memory } from "../results/Memory";
import { WithResults } from "../results/WithResults";
import { Figure } from "../ui/Figure";

export function Findings() {
  return (
    <section>
      <h2 id="results">How well does it work?</h2>
      <p>
        The race is a sprint. These are full runs of the same code, beside the figures of the
        article that it follows. The preset <dfn>paper</dfn> is the article’s neuron, and{" "}
        <dfn>plus</dfn> is our improvement of it. The closest rival is a <dfn>lookup</dfn> table:
        the neuron’s own landmarks, without charts. Like the race, all these runs stay on pixels,
        because shuffled pixels have no edges. That is why the pad, which reads edges, does better
        on plain digits.
      </p>
      <Figure
        name="Lead over a rival"
        caption="Accuracy after the last world, minus the rival’s on the same seeds (the article’s Figure 5). Permuted and rotated streams have 20 worlds; split streams bring two classes at a time. A number in brackets is a size: landmarks per class, or images replayed."
      >
        <WithResults show={Leads} />
      </Figure>
      <p>Accuracy can be bought with memory, so a fair comparison shows both.</p>
      <Figure
        name="Accuracy against memory"
        caption="Up and to the left is better (the article’s Figure 6). Point at a mark for its figures. Joint training sees all worlds at once, and so has nothing to forget."
      >
        <WithResults show={Memory} />
      </Figure>
      <p>Here are the figures behind those plots.</p>
      <Figure
        name="All six benchmarks"
        caption="Accuracy in per cent: ours above, the article’s below (its Table 1). ± is the deviation over seeds, where there were several, and a dash means no such run. Choose a column to rank by it and see what each method stores there."
      >
        <WithResults show={MainTable} />
      </Figure>
      <p>And over a hundred worlds? Replay spreads its buffer ever thinner. Pages do not wear.</p>
      <Figure
        name="A hundred worlds"
        caption="Accuracy in per cent over the shuffled worlds seen so far (the article’s Figure 7 and Table 2). The curves are measured on a sample of the test images, and the end on all of them. Two sizes in brackets are landmarks and directions."
      >
        <WithResults show={HundredWorlds} />
      </Figure>
    </section>
  );
}
