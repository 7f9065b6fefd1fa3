import "./reading.css";
import { Button } from "../ui/Button";
import { Failure } from "../ui/Failure";
import type { Drawing } from "./drawing";
import { Loading } from "./Loading";
import { Pad } from "./Pad";
import type { Reader } from "./reader";
import { SampleDigits } from "./SampleDigits";
import { Scores } from "./Scores";
import { Verdict } from "./Verdict";

function Edits({ drawing }: { drawing: Drawing }) {
  const empty = drawing.finished.value.length === 0;
  return (
    <div class="edits controls">
      <Button label="Undo" icon="undo" disabled={empty} onClick={() => drawing.undo()} />
      <Button label="Clear" icon="clear" disabled={empty} onClick={() => drawing.replace([])} />
    </div>
  );
}

function Ranking({ reader }: { reader: Reader }) {
  const status = reader.status.value;
  switch (status.is) {
    case "loading":
      return <Loading loaded={status.loaded} />;
    case "failed":
      return (
        <Failure
          what="The neuron could not be loaded."
          cause={status.cause}
          onRetry={() => reader.load()}
        />
      );
    case "ready":
      return <Scores labels={status.labels} answer={reader.reading.value?.answer} />;
  }
}

export function ReadingFigure({ drawing, reader }: { drawing: Drawing; reader: Reader }) {
  return (
    <div class="reading">
      <Pad drawing={drawing} />
      <Edits drawing={drawing} />
      <SampleDigits drawing={drawing} />
      <Verdict reading={reader.reading.value} />
      <div class="ranking">
        <Ranking reader={reader} />
      </div>
    </div>
  );
}
