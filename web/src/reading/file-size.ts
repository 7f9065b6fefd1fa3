import { megabytes } from "../ui/format";

/** A neuron is held several times over: as a file, in storage, and with and without lessons. */
const MOST_BYTES = 250e6;

/** Refuses a file before any of it is read. */
export function checkSize({ size }: Blob) {
  if (size <= MOST_BYTES) return;
  throw new Error(
    `it has ${megabytes(size)}, and this page takes ${megabytes(MOST_BYTES)} at most`,
  );
}
