import { useState } from "preact/hooks";
import { Button } from "../ui/Button";
import { count } from "../ui/format";
import { Select } from "../ui/Select";
import type { Race } from "./race";
import { CHOICES, type Setup } from "./setup";

const size = (value: number) => (value === 0 ? "The preset’s" : count(value));

function CopyLink({ race }: { race: Race }) {
  const [outcome, setOutcome] = useState("");
  async function copy() {
    try {
      await navigator.clipboard.writeText(race.link());
      setOutcome("Copied. It replays this run.");
    } catch {
      setOutcome("Copy the address bar: it replays this run.");
    }
  }
  return (
    <div class="controls share" onFocusOut={() => setOutcome("")}>
      <Button label="Copy link" icon="link" onClick={copy} />
      <span class="quiet" aria-live="polite">
        {outcome}
      </span>
    </div>
  );
}

export function Settings({ race }: { race: Race }) {
  function choose<Key extends keyof Setup>(
    key: Key,
    label: string,
    nameOf: (value: Setup[Key]) => string,
  ) {
    return (
      <Select<Setup[Key]>
        label={label}
        value={race.run.value.setup[key]}
        choices={CHOICES[key]}
        nameOf={nameOf}
        onChange={(value) => race.configure({ [key]: value })}
      />
    );
  }
  const streams = {
    permuted: "Shuffled pixels",
    rotated: "Rotated",
    split: "Two classes each",
    swapped: "Swapped labels",
  };
  return (
    <fieldset class="settings">
      <legend class="heading">Run another experiment</legend>
      {choose("stream", "Worlds", (stream) => streams[stream])}
      {choose("data", "Images", (data) => (data === "mnist" ? "Digits" : "Clothes"))}
      {choose("preset", "Preset", (it) =>
        it === "plus" ? "plus (improved)" : "paper (published)",
      )}
      {choose("landmarks", "Landmarks", size)}
      {choose("directions", "Directions", size)}
      {choose("buffer", "Images replayed", count)}
      {choose("seed", "Seed", String)}
      <Button
        label="Default race"
        icon="restart"
        disabled={race.isDefault}
        onClick={() => race.resetToDefault()}
      />
      <CopyLink race={race} />
    </fieldset>
  );
}
