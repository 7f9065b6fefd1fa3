import { Button } from "../../ui/Button";
import { quoted } from "../../ui/format";
import { Tile } from "../Tile";
import { classesOf } from "./hierarchy";
import { Picture } from "./Picture";
import { type Painting, type Photo, photosOf, removeOther } from "./painting";
import type { Studio } from "./studio";

function Legend({ painting }: { painting: Painting }) {
  return (
    <div>
      {classesOf(painting).map((classes, below) => (
        <ul class="legend" key={below} aria-label={`Your classes on level ${below + 1}`}>
          <li class="quiet">Level {below + 1}</li>
          {classes.map(({ name, colour }) => (
            <li key={name}>
              <i class="swatch" style={{ background: colour }} />
              {name}
            </li>
          ))}
        </ul>
      ))}
    </div>
  );
}

function Row({ studio, photo }: { studio: Studio; photo: Photo }) {
  const levels = studio.outcome.value?.parsed.find((it) => it.photo.id === photo.id)?.levels;
  const isExample = photo.id === studio.painting.value.example?.id;
  if (isExample && !levels) return null;
  const remove = () => studio.edit(`Removed ${quoted(photo.name)}.`, removeOther(photo.id));
  return (
    <li class={levels ? "parsed" : undefined}>
      <div>
        <Picture studio={studio} photo={photo} />
        <div class="photo-name">
          <span>{isExample ? "The example" : photo.name}</span>
          {!isExample && (
            <Button
              compact
              slight
              deletes
              label="Remove"
              about={photo.name}
              icon="clear"
              onClick={remove}
            />
          )}
        </div>
      </div>
      {levels?.map((level, below) => (
        <div key={below}>
          <Picture studio={studio} photo={photo}>
            <Tile shown={level} label={`${photo.name} on level ${below + 1}`} />
          </Picture>
          <div class="photo-name">Level {below + 1}</div>
        </div>
      ))}
    </li>
  );
}

/** Each picture, and beside it its parse on each level. */
export function Parses({ studio }: { studio: Studio }) {
  const outcome = studio.outcome.value;
  return (
    <>
      {outcome && outcome.painting.example?.id === studio.painting.value.example?.id && (
        <Legend painting={outcome.painting} />
      )}
      <ul class={`parses${studio.outdated.value ? " outdated" : ""}`}>
        {photosOf(studio.painting.value).map((photo) => (
          <Row key={photo.id} studio={studio} photo={photo} />
        ))}
      </ul>
    </>
  );
}
