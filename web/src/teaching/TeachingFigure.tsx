import "./teaching.css";
import type { Reader } from "../reading/reader";
import { Button } from "../ui/Button";
import { ConfirmButton } from "../ui/ConfirmButton";
import { FileButton } from "../ui/FileButton";
import type { Contents } from "./classroom";
import { Desk } from "./Desk";
import { DigitAccuracy } from "./DigitAccuracy";
import { downloadNeuron, openNeuron } from "./files";
import { Inventory } from "./Inventory";
import { Lessons } from "./Lessons";

function Keeping({ reader, contents }: { reader: Reader; contents: Contents }) {
  return (
    <div>
      <div class="controls">
        <Button label="Download" icon="download" onClick={() => downloadNeuron(reader)} />
        <FileButton label="Open" icon="upload" onFile={(file) => openNeuron(reader, file)} />
        <ConfirmButton
          label="Reset"
          icon="restart"
          onClick={() => reader.change((neuron) => neuron.reset())}
        />
      </div>
      <p class="quiet keeping" data-testid="keeping">
        Built on {contents.fileName ?? "the pretrained neuron"}.{" "}
        {contents.unsaved ? (
          <strong>Not stored: download it before you leave.</strong>
        ) : (
          "Lessons are kept in this browser."
        )}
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
      <Inventory reader={reader} contents={contents} />
      <Keeping reader={reader} contents={contents} />
    </div>
  );
}

export function TeachingFigure({ reader }: { reader: Reader }) {
  return (
    <div class="teaching">
      <Desk reader={reader} />
      <Records reader={reader} />
    </div>
  );
}
