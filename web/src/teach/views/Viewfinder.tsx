import { useCallback } from "preact/hooks";
import { Button } from "../../ui/Button";
import { FileButton } from "../../ui/FileButton";
import type { Camera } from "../camera";
import type { Editor } from "../editor";
import { chosen } from "../files/offers";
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
      <div class="controls">
        <Button
          primary={!stream}
          label={stream ? "Stop camera" : "Use camera"}
          icon="camera"
          onClick={() => (stream ? camera.stop() : camera.start())}
        />
        {stream && camera.hasOthers.value && (
          <Button label="Switch" about="camera" icon="swap" onClick={() => camera.switch()} />
        )}
        <FileButton
          label="Try a photo"
          icon="picture"
          accept="image/*"
          onFile={(file) => editor.addFiles(chosen([file]))}
        />
      </div>
      {camera.notice.value && (
        <p class="warning" role="alert">
          {camera.notice.value}
        </p>
      )}
    </>
  );
}
