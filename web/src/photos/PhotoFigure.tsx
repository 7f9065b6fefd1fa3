import { HistoryBar } from "../history/HistoryBar";
import { NameForm } from "../teaching/NameForm";
import { Button } from "../ui/Button";
import { FileButton } from "../ui/FileButton";
import { plural } from "../ui/format";
import { offerDownload } from "../ui/offer-download";
import type { Album } from "./album";
import { type Camera, useCamera } from "./camera";
import { Mosaic } from "./Mosaic";

const THUMBNAILS = 8;

interface Props {
  album: Album;
  camera: Camera;
}

function Viewer({ album, camera }: Props) {
  const shown = album.shown.value;
  const known = new Set(album.photos.value.map(({ label }) => label)).size;
  return (
    <div class="desk">
      <div class="viewer">
        <video
          ref={camera.video}
          hidden={!camera.on}
          aria-label="Your camera"
          autoplay
          muted
          playsInline
        />
        {shown && <Mosaic tiles={[shown.image]} label="What the neuron sees" />}
        {!shown && !camera.on && <p>Turn on the camera, or try a photo.</p>}
      </div>
      <p class="guess">
        {shown?.label === undefined ? (
          <span class="quiet">
            {known < 2 ? "It answers once it has photos of two classes." : "Show it something."}
          </span>
        ) : (
          <>
            This looks like <strong data-testid="photo-label">{shown.label}</strong>
          </>
        )}
      </p>
      <div class="controls">
        <Button
          label={camera.on ? "Stop camera" : "Use camera"}
          icon="camera"
          onClick={camera.on ? camera.stop : camera.start}
        />
        <FileButton
          label="Try a photo"
          icon="picture"
          accept="image/*"
          onFile={(file) => {
            camera.stop();
            void album.show(file);
          }}
        />
      </div>
    </div>
  );
}

function PhotoClass({ album, camera, label }: Props & { label: string }) {
  const images = album.photos.value
    .filter((photo) => photo.label === label)
    .map(({ image }) => image);
  async function snap() {
    const picture = await camera.frame();
    if (picture) await album.teach(label, picture);
  }
  return (
    <li data-testid="photo-class">
      <div class="row">
        <p>
          <b>{label}</b> <span class="quiet">{plural(images.length, "photo")}</span>
        </p>
        {camera.on && <Button slight label="Snap" about={label} icon="camera" onClick={snap} />}
        <FileButton
          slight
          multiple
          label="Add photos"
          about={`to ${label}`}
          accept="image/*"
          onFile={(file) => album.teach(label, file)}
        />
        <Button slight deletes label="Forget" about={label} onClick={() => album.forget(label)} />
      </div>
      {images.length > 0 && (
        <Mosaic
          tiles={images.slice(-THUMBNAILS)}
          columns={THUMBNAILS}
          label={`The latest photos of ${label}`}
        />
      )}
    </li>
  );
}

export function PhotoFigure({ album, near }: { album: Album; near: boolean }) {
  const camera = useCamera(album, near);
  const classes = album.classes.value;
  async function download() {
    const bytes = await album.save();
    if (bytes) offerDownload(bytes, "photos.atlas");
  }
  return (
    <div class="teaching">
      <Viewer album={album} camera={camera} />
      <div class="records photo-classes">
        <NameForm
          label="A thing to recognise"
          action="Add class"
          onName={(name) => album.addClass(name)}
        />
        {album.problem.value && (
          <p class="failure" role="alert">
            <strong>{album.problem.value}</strong>
          </p>
        )}
        {classes.length === 0 && (
          <p class="waiting">
            Name two things, such as a mug and a hand, and show it a few pictures of each.
          </p>
        )}
        <ul class="rows">
          {classes.map((label) => (
            <PhotoClass key={label} album={album} camera={camera} label={label} />
          ))}
        </ul>
        <div class="controls">
          <Button
            label="Download"
            about="the photo neuron"
            icon="download"
            disabled={album.photos.value.length === 0}
            onClick={download}
          />
        </div>
        <HistoryBar
          moves={album.moves.value}
          about="a change to the photos"
          onUndo={() => album.undo()}
          onRedo={() => album.redo()}
        />
      </div>
    </div>
  );
}
