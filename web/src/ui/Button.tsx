import "./button.css";

const ICONS = {
  play: "M5 3l8 5-8 5z",
  pause: "M5.5 3.5v9M10.5 3.5v9",
  back: "M10 3.5L5.5 8l4.5 4.5",
  forward: "M6 3.5L10.5 8 6 12.5",
  undo: "M6 3L3 6l3 3M3 6h6.5a3.5 3.5 0 010 7H7",
  clear: "M4 4l8 8M12 4l-8 8",
  plus: "M8 3v10M3 8h10",
};

interface Props {
  label: string;
  icon?: keyof typeof ICONS;
  /** Show the icon alone. The label stays as the button's name and tooltip. */
  compact?: boolean;
  primary?: boolean;
  disabled?: boolean;
  onClick: () => void;
}

export function Button({ label, icon, compact, primary, disabled, onClick }: Props) {
  // A truly disabled button would drop the keyboard's focus just after it was pressed.
  return (
    <button
      type="button"
      class={primary ? "button primary" : "button"}
      aria-disabled={disabled}
      aria-label={compact ? label : undefined}
      title={compact ? label : undefined}
      onClick={disabled ? undefined : onClick}
    >
      {icon && (
        <svg viewBox="0 0 16 16" aria-hidden="true">
          <path d={ICONS[icon]} fill={icon === "play" ? "currentColor" : "none"} />
        </svg>
      )}
      {!compact && label}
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
