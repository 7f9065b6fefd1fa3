import { useCallback } from "preact/hooks";
import { Button } from "../../ui/Button";
import type { Camera } from "../devices/camera";
import type { Editor } from "../editor";
import { DeviceControls } from "./DeviceControls";
import { Thumbnail } from "./Thumbnail";

function Still({ editor }: { editor: Editor }) {
  const trial = editor.trial.value;
  return trial ? (
    <Thumbnail key={trial.id} example={trial} />
  ) : (
    <p class="quiet">Use the camera, or drop or paste a photo.</p>
  );
}

export function Viewfinder({ editor, camera }: { editor: Editor; camera: Camera }) {
  const stream = camera.stream.value;
  const attach = useCallback(
    (video: HTMLVideoElement | null) => {
      camera.video = video;
      if (video) video.srcObject = stream ?? null;
    },
    [camera, stream],
  );
  const classes = [
    "viewfinder",
    camera.rear.value ? "" : "mirrored",
    camera.recording.value ? "recording" : "",
  ];
  return (
    <>
      <div class={classes.join(" ")}>
        {stream ? (
          <video ref={attach} aria-label="Your camera" autoplay muted playsInline />
        ) : (
          <Still editor={editor} />
        )}
      </div>
      <DeviceControls editor={editor} device={camera}>
        {stream && camera.hasOthers.value && (
          <Button label="Switch" about="camera" icon="swap" onClick={() => camera.switch()} />
        )}
      </DeviceControls>
    </>
  );
}
