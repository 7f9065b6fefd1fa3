import "./reading.css";
import { Correction } from "../pad-lessons/Correction";
import { Failure } from "../ui/Failure";
import { Edits } from "./Edits";
import { Loading } from "./Loading";
import { Pad } from "./Pad";
import type { Reader } from "./reader";
import { SampleDigits } from "./SampleDigits";
import { Scores } from "./Scores";
import { Verdict } from "./Verdict";

function Ranking({ reader }: { reader: Reader }) {
  const contents = reader.contents.value;
  if (contents) return <Scores labels={contents.labels} answer={reader.reading.value?.answer} />;
  const loading = reader.loading.value;
  if ("loaded" in loading) return <Loading loaded={loading.loaded} />;
  return (
    <Failure
      what="The neuron could not be loaded."
      cause={loading.failure}
      onRetry={() => reader.load()}
    />
  );
}

export function ReadingFigure({ reader }: { reader: Reader }) {
  return (
    <div class="reading">
      <Pad drawing={reader.drawing} prompt="Draw a digit" testId="pad" />
      <Edits reader={reader} />
      <SampleDigits drawing={reader.drawing} />
      <Verdict reading={reader.reading.value} />
      <div class="ranking">
        <Ranking reader={reader} />
      </div>
      <Correction reader={reader} />
    </div>
  );
}
