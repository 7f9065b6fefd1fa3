import type { ComponentChildren } from "preact";
import { Button } from "../../ui/Button";
import { FileButton } from "../../ui/FileButton";
import type { Camera } from "../devices/camera";
import type { Microphone } from "../devices/microphone";
import type { Editor } from "../editor";
import { chosen } from "../files/offers";
import { NOUNS } from "../project/project";
import { ACCEPTED } from "./Choose";

interface Props {
  editor: Editor;
  device: Camera | Microphone;
  children?: ComponentChildren;
}

/** Turns a device on and off, or tries a file in its place. */
export function DeviceControls({ editor, device, children }: Props) {
  const [on, notice] = [device.on.value, device.notice.value];
  return (
    <>
      <div class="controls">
        <Button
          primary={!on}
          label={`${on ? "Stop" : "Use"} ${device.name}`}
          icon={device.name}
          onClick={() => (on ? device.stop() : device.start())}
        />
        {children}
        <FileButton
          label={`Try a ${NOUNS[editor.kind]}`}
          icon="upload"
          accept={ACCEPTED[editor.kind]}
          onFile={(file) => editor.addFiles(chosen([file]))}
        />
      </div>
      {notice && (
        <p class="warning" role="alert">
          {notice}
        </p>
      )}
    </>
  );
}
