import type { Microphone } from "../devices/microphone";
import type { Editor } from "../editor";
import { DeviceControls } from "./DeviceControls";
import { Thumbnail } from "./Thumbnail";

function Level({ microphone }: { microphone: Microphone }) {
  const level = microphone.level.value;
  return (
    // biome-ignore lint/a11y/useSemanticElements: each browser draws a meter its own way
    <div class="level" role="meter" aria-label="Loudness" aria-valuenow={Math.round(100 * level)}>
      <i style={{ scale: `${level} 1` }} />
    </div>
  );
}

export function SoundInput({ editor, microphone }: { editor: Editor; microphone: Microphone }) {
  const [trial, on] = [editor.trial.value, microphone.on.value];
  return (
    <>
      <div class={microphone.recording.value ? "viewfinder recording" : "viewfinder"}>
        {trial ? (
          <Thumbnail example={trial} label={trial.name ?? "the latest sound"} />
        ) : (
          <p class="quiet">{on ? "It is quiet." : "Use the microphone, or drop a sound file."}</p>
        )}
        {on && <Level microphone={microphone} />}
      </div>
      <DeviceControls editor={editor} device={microphone} />
    </>
  );
}
