import "./button.css";
import { onFirstTap } from "./gestures";

const ICONS = {
  play: "M5 3l8 5-8 5z",
  pause: "M5.5 3.5v9M10.5 3.5v9",
  back: "M10 3.5L5.5 8l4.5 4.5",
  forward: "M6 3.5L10.5 8 6 12.5",
  undo: "M6 3L3 6l3 3M3 6h6.5a3.5 3.5 0 010 7H7",
  redo: "M10 3l3 3-3 3M13 6H6.5a3.5 3.5 0 000 7H9",
  clear: "M4 4l8 8M12 4l-8 8",
  swap: "M3 5.5h10L10.5 3M13 10.5H3L5.5 13",
  plus: "M8 3v10M3 8h10",
  step: "M4 3.5L9 8l-5 4.5M12 3.5v9",
  restart: "M3 8a5 5 0 105-5 5 5 0 00-4 2M3.5 2v3.3h3.3",
  picture: "M2.5 3.5h11v9h-11zM2.5 11l3.5-3.5 3 3 1.5-1.5 3 3",
  camera: "M2 5h3l1-2h4l1 2h3v8H2zM8 6.8a2 2 0 100 4 2 2 0 000-4",
  microphone: "M8 2a2 2 0 012 2v3.5a2 2 0 01-4 0V4a2 2 0 012-2M3.5 7.5a4.5 4.5 0 009 0M8 12v2",
  download: "M8 2.5v8M4.5 7L8 10.5 11.5 7M3 13.5h10",
  upload: "M8 10.5v-8M4.5 6L8 2.5 11.5 6M3 13.5h10",
  link: "M6.5 9.5l3-3M7 4.5l1-1a3 3 0 014.5 4.5l-1 1M9 11.5l-1 1A3 3 0 013.5 8l1-1",
};

export interface ButtonProps {
  label: string;
  /** What the button acts on, for screen readers. */
  about?: string;
  /** A small one without a frame, for the rows of a list. */
  slight?: boolean;
  icon?: keyof typeof ICONS;
  /** Show the icon alone. The label stays as the button's name and tooltip. */
  compact?: boolean;
  primary?: boolean;
  /** A double tap then counts once. */
  deletes?: boolean;
  disabled?: boolean;
  onClick: () => void;
}

export function Button(props: ButtonProps) {
  const { label, about, icon, compact, primary, slight, deletes, disabled, onClick } = props;
  const press = deletes ? onFirstTap(onClick) : onClick;
  // A truly disabled button would drop the keyboard's focus just after it was pressed.
  return (
    <button
      type="button"
      class={`button${primary ? " primary" : ""}${slight ? " slight" : ""}`}
      aria-disabled={disabled}
      aria-label={about ? `${label} ${about}` : label}
      title={compact ? label : undefined}
      onClick={disabled ? undefined : press}
    >
      {icon && (
        <svg viewBox="0 0 16 16" aria-hidden="true">
          <path d={ICONS[icon]} fill={icon === "play" ? "currentColor" : "none"} />
        </svg>
      )}
      {!compact && <span>{label}</span>}
    </button>
  );
}

export function PlayButton(props: { playing: boolean; disabled?: boolean; onClick: () => void }) {
  const { playing, ...rest } = props;
  return (
    <Button
      primary
      label={playing ? "Pause" : "Play"}
      icon={playing ? "pause" : "play"}
      {...rest}
    />
  );
}
