import { megabytes } from "../ui/format";

export function Loading({ loaded }: { loaded: number }) {
  return (
    <label class="loading">
      Loading the neuron ({megabytes(PRETRAINED_BYTES)})…
      <progress value={loaded} max={PRETRAINED_BYTES} />
    </label>
  );
}
