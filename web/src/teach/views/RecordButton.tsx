import { useRef } from "preact/hooks";
import type { Camera } from "../camera";
import type { Class } from "../project/project";

const isPress = ({ key }: KeyboardEvent) => key === " " || key === "Enter";

/** Records for as long as a pointer or a key holds it. */
export function RecordButton({ camera, of }: { camera: Camera; of: Class }) {
  /** Whether a pointer began the click that is coming. */
  const pressed = useRef(false);
  const stop = () => camera.stopRecording();
  return (
    <button
      type="button"
      class="button record"
      aria-label={`Hold to record ${of.name}`}
      aria-pressed={camera.recording.value?.into === of.id}
      onPointerDown={(event) => {
        if (event.button !== 0) return;
        pressed.current = true;
        event.currentTarget.setPointerCapture(event.pointerId);
        camera.record(of.id);
      }}
      onLostPointerCapture={stop}
      onKeyDown={(event) => {
        if (!isPress(event)) return;
        event.preventDefault();
        if (!event.repeat) camera.record(of.id);
      }}
      onKeyUp={(event) => {
        if (!isPress(event)) return;
        event.preventDefault();
        stop();
      }}
      onBlur={() => camera.recording.value?.into === of.id && stop()}
      // A screen reader or a switch sends a click alone, which takes one frame.
      onClick={() => {
        if (!pressed.current) camera.record(of.id);
        pressed.current = false;
        stop();
      }}
      onContextMenu={(event) => event.preventDefault()}
    >
      <i class="dot" />
      Hold to record
    </button>
  );
}
