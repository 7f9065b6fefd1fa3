import "./pad-lessons.css";
import { HistoryBar } from "../history/HistoryBar";
import { persistent } from "../offline/persist";
import type { Reader } from "../reading/reader";
import { Button } from "../ui/Button";
import { FileButton } from "../ui/FileButton";
import { DigitAccuracy } from "./DigitAccuracy";
import { downloadNeuron, openNeuron } from "./files";
import { LessonPad } from "./LessonPad";
import { Lessons } from "./Lessons";
import { PagesAndClasses } from "./PagesAndClasses";
import type { Contents } from "./pad-neuron";

function Storage({ contents }: { contents: Contents }) {
  if (contents.unsaved) return <strong>Not stored: download it before you leave.</strong>;
  if (persistent.value) return "Lessons are kept in this browser until you clear its data.";
  return "Lessons are stored in this browser, which may clear them without asking. Download keeps the neuron safe.";
}

function Keeping({ reader, contents }: { reader: Reader; contents: Contents }) {
  return (
    <div>
      <div class="controls">
        <Button label="Download" icon="download" onClick={() => downloadNeuron(reader)} />
        <FileButton label="Open" icon="upload" onFile={(file) => openNeuron(reader, file)} />
        <Button
          deletes
          label="Reset"
          icon="restart"
          onClick={() => reader.change((neuron) => neuron.reset())}
        />
      </div>
      <p class="quiet keeping" data-testid="keeping">
        Built on {contents.fileName ?? "the pretrained neuron"}
        {contents.amended && ", edited"}. <Storage contents={contents} />
      </p>
    </div>
  );
}

function Records({ reader }: { reader: Reader }) {
  const contents = reader.contents.value;
  if (!contents) return <p class="waiting">This figure waits for the neuron.</p>;
  return (
    <div class="records">
      <Lessons reader={reader} contents={contents} />
      <DigitAccuracy reader={reader} />
      <PagesAndClasses reader={reader} contents={contents} />
      <Keeping reader={reader} contents={contents} />
      <HistoryBar
        moves={contents.moves}
        about="a change to the neuron"
        onUndo={() => reader.change((neuron) => neuron.undo())}
        onRedo={() => reader.change((neuron) => neuron.redo())}
      />
    </div>
  );
}

export function LessonsFigure({ reader }: { reader: Reader }) {
  return (
    <div class="pad-lessons">
      <LessonPad reader={reader} />
      <Records reader={reader} />
    </div>
  );
}
