import { useEffect, useRef } from "preact/hooks";
import { Button } from "../ui/Button";
import { count } from "../ui/format";
import { prefersStillness } from "../ui/motion";
import { offerDownload } from "../ui/offer-download";
import { useOnScreen } from "../ui/on-screen";
import { LEVELS, swatchOf } from "./levels";
import { Tile } from "./Tile";
import { GALLERY, type Trainer } from "./trainer";

export function Transport({ trainer }: { trainer: Trainer }) {
  const { step, steps } = trainer.progress.value;
  const playing = trainer.playing.value;
  const pause = () => {
    trainer.playing.value = false;
  };
  return (
    <div class="controls">
      <Button
        primary
        label={playing ? "Pause" : "Train"}
        icon={playing ? "pause" : "play"}
        disabled={!trainer.lesson.value || trainer.done.value}
        onClick={playing ? pause : () => trainer.play()}
      />
      {trainer.canUndo.value ? (
        <Button
          deletes
          label="Undo"
          about="starting again"
          icon="undo"
          onClick={() => trainer.undo()}
        />
      ) : (
        <Button
          deletes
          label="Start again"
          icon="restart"
          disabled={step === 0}
          onClick={() => trainer.reset()}
        />
      )}
      <span class="quiet" data-testid="steps">
        {trainer.lesson.value ? `Step ${count(step)} of ${count(steps)}` : "Loading the machine…"}
      </span>
    </div>
  );
}

function Gallery({ trainer }: { trainer: Trainer }) {
  const faces = trainer.lesson.value?.faces;
  return (
    <div class="gallery">
      {Array.from({ length: GALLERY }, (_, face) => (
        <button
          key={face}
          type="button"
          aria-label={`Face ${face + 1}`}
          aria-pressed={trainer.face.value === face}
          onClick={() => {
            trainer.face.value = face;
          }}
        >
          <Tile shown={faces?.[face]} label="An unseen face" />
          <Tile shown={trainer.gallery.value?.[face]} label="Its finest parts" />
        </button>
      ))}
    </div>
  );
}

export function TrainingFigure({ trainer }: { trainer: Trainer }) {
  const lesson = trainer.lesson.value;
  const { box, near } = useOnScreen();
  const started = useRef(false);
  const wanted = near.value && lesson !== undefined;
  useEffect(() => {
    if (!wanted || started.current || prefersStillness()) return;
    started.current = true;
    void trainer.play();
  }, [wanted, trainer]);

  async function download() {
    const bytes = await trainer.ask((api) => api.save());
    if (bytes) offerDownload(bytes, "face.atlas");
  }
  return (
    <div class="stack" ref={box}>
      <div>
        <span class="heading">The one example</span>
        <div class="levels">
          <div>
            <Tile shown={lesson?.picture} label="The face that it learns from" />
            Picture
          </div>
          {LEVELS.map((level) => (
            <div key={level}>
              <Tile shown={lesson?.levels[level - 1]} label={`Its labels on level ${level}`} />
              Level {level}
              <ul class="classes" aria-label={`Classes of level ${level}`}>
                {lesson?.levels[level - 1]?.classes.map((each) => (
                  <li key={each.name}>
                    <i class="swatch" style={swatchOf(each)} />
                    {each.name}
                  </li>
                ))}
              </ul>
            </div>
          ))}
        </div>
      </div>
      <div class="controls spread">
        <Transport trainer={trainer} />
        <Button
          label="Download"
          about="the machine"
          icon="download"
          disabled={trainer.progress.value.step === 0}
          onClick={download}
        />
      </div>
      <div>
        <span class="heading">Faces that it never learns from</span>
        <Gallery trainer={trainer} />
      </div>
    </div>
  );
}
