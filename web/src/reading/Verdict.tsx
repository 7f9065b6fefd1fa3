import type { Answer } from "atlas-neuron";
import { percent } from "../ui/format";
import { Pixels } from "../ui/Pixels";
import type { Reading } from "./reasons";

export function confidence({ familiar, probability }: Answer) {
  if (!familiar) return "Unfamiliar: only a guess";
  // Rounding up to 100% would claim a certainty that the neuron never has.
  return probability > 0.99 ? "Over 99% sure" : `${percent(probability)} sure`;
}

export function Verdict({ reading }: { reading: Reading | undefined }) {
  const answer = reading?.answer;
  return (
    <div class="verdict">
      <div>
        <p class="heading">It sees</p>
        <Pixels image={reading?.image} label="The drawing as 28 by 28 pixels" />
      </div>
      <div class={answer?.familiar === false ? "answer unfamiliar" : "answer"}>
        <p class="heading">It reads</p>
        <output
          data-testid="prediction"
          aria-label="The neuron's answer"
          style={{ "--letters": [...(answer?.label ?? "")].length || 1 }}
        >
          {answer?.label}
        </output>
        <p data-testid="confidence">{answer && confidence(answer)}</p>
      </div>
    </div>
  );
}
