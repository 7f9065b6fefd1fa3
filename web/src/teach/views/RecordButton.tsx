import { useRef } from "preact/hooks";
import type { Device } from "../devices/device";
import type { Class } from "../project/project";

const isPress = ({ key }: KeyboardEvent) => key === " " || key === "Enter";

/** Records for as long as a pointer or a key holds it. */
export function RecordButton({ device, of }: { device: Device; of: Class }) {
  /** Whether a pointer began the click that is coming. */
  const pressed = useRef(false);
  const stop = () => device.stopRecording();
  return (
    <button
      type="button"
      class="button record"
      aria-label={`Hold to record ${of.name}`}
      aria-pressed={device.recording.value?.into === of.id}
      onPointerDown={(event) => {
        if (event.button !== 0) return;
        pressed.current = true;
        event.currentTarget.setPointerCapture(event.pointerId);
        device.record(of.id);
      }}
      onLostPointerCapture={stop}
      onKeyDown={(event) => {
        if (!isPress(event)) return;
        event.preventDefault();
        if (!event.repeat) device.record(of.id);
      }}
      onKeyUp={(event) => {
        if (!isPress(event)) return;
        event.preventDefault();
        stop();
      }}
      onBlur={() => device.recording.value?.into === of.id && stop()}
      // A screen reader or a switch sends a click alone, which teaches what is being answered.
      onClick={() => {
        if (!pressed.current) device.record(of.id);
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
