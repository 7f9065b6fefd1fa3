import type { Evidence } from "atlas-neuron";
import type { Contents } from "../pad-lessons/pad-neuron";
import type { Reasons } from "../reading/reasons";
import { withMinus } from "../ui/format";
import { Pixels } from "../ui/Pixels";

/** The best classes, with what each one's score is made of and the page it came from. */
export function Contenders(props: { contenders: Reasons["contenders"]; contents: Contents }) {
  const { lessons, pages } = props.contents;
  const source = ({ score, page }: Evidence) => {
    const taught = lessons.length > 0 && page === pages.length - 1;
    return `${withMinus(score)}, ${taught ? "your lessons" : `page ${page + 1}`}`;
  };
  return (
    <div>
      <p class="heading">The best classes, and their nearest landmarks</p>
      <ol class="contenders">
        {props.contenders.map(({ label, nearest, score, chart, landmark }) => (
          <li key={label} data-testid="contender">
            <Pixels image={nearest} label={nearest && `The nearest landmark of ${label}`} />
            <p>
              <span>
                <strong>{label}</strong> <span class="quiet">scores {withMinus(score)}</span>
              </span>
              <span class="quiet">chart {source(chart)}</span>
              <span class="quiet">landmarks {source(landmark)}</span>
            </p>
          </li>
        ))}
      </ol>
    </div>
  );
}
