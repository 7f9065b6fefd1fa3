// Running the command, and writing the files that it reads.
import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join, resolve } from "node:path";

export const root = resolve(import.meta.dirname, "../..");
export const command = join(root, "build/native/atlas");

const scratch = mkdtempSync(join(tmpdir(), "atlas-"));
process.on("exit", () => rmSync(scratch, { recursive: true }));
let folders = 0;

/** A new folder with these files, by their paths. */
export function folderOf(files = {}) {
  const folder = join(scratch, String(folders++));
  mkdirSync(folder);
  for (const [name, contents] of Object.entries(files)) {
    mkdirSync(dirname(join(folder, name)), { recursive: true });
    writeFileSync(join(folder, name), contents);
  }
  return folder;
}

export const saved = (name, contents) => join(folderOf({ [name]: contents }), name);
export const unused = (name = "model.atlas") => join(folderOf(), name);

export function run(args, options) {
  return spawnSync(command, args.map(String), { encoding: "utf8", maxBuffer: 1e8, ...options });
}

/** The output of a run that must succeed. */
export function atlas(...args) {
  const { status, stdout, stderr } = run(args);
  assert.equal(status, 0, stderr);
  return stdout;
}

export const json = (...args) => JSON.parse(atlas(...args, "--json"));

/** Bad input exits with 1 or 2, and one line that names the cause. */
export function refused(cause, ...args) {
  const { status, stdout, stderr } = run(args);
  assert.match(stderr, /^atlas: .*\n$/);
  assert.match(stderr, cause);
  assert.ok(status === 1 || status === 2, `exit code ${status}`);
  assert.equal(stdout, "");
}

/** The file of a neuron trained with these arguments. */
export function trained(...args) {
  const out = unused();
  atlas("train", ...args, "--out", out);
  return out;
}

export function assertSameFile(one, other) {
  assert.ok(readFileSync(one).equals(readFileSync(other)), "the files differ");
}

/** Seeded numbers from 0 to 1. */
export function uniform(seed) {
  let state = seed;
  return () => {
    state = (Math.imul(state, 1664525) + 1013904223) >>> 0;
    return state / 2 ** 32;
  };
}

/** Three clouds that do not overlap, in eighths, which every kind of float holds exactly. */
export function blobs(count, width, { seed = 1, names = ["0", "1", "2"] } = {}) {
  const next = uniform(seed);
  const classes = Array.from({ length: count }, () => Math.floor(3 * next()));
  const row = (kind) =>
    Array.from(
      { length: width },
      (_, i) => 4 * (((kind + i) % 3) - 1) + Math.floor(16 * next()) / 8,
    );
  return { rows: classes.map(row), labels: classes.map((kind) => names[kind]) };
}

export const csv = (rows, delimiter = ",") =>
  rows.map((row) => `${row.join(delimiter)}\n`).join("");

export function idx(shape, bytes) {
  const header = Buffer.from([0, 0, 8, shape.length, ...Array(4 * shape.length).fill(0)]);
  for (const [i, extent] of shape.entries()) header.writeUInt32BE(extent, 4 + 4 * i);
  return Buffer.concat([header, Buffer.from(bytes)]);
}

/** MNIST's first images, as rows of bytes. */
export function mnist(part, count) {
  const read = (name) => readFileSync(join(process.env.ATLAS_MNIST, `${part}-${name}-ubyte`));
  const pixels = read("images-idx3").subarray(16, 16 + 784 * count);
  const labels = [...read("labels-idx1").subarray(8, 8 + count)];
  return {
    pixels,
    labels,
    rows: labels.map((_, i) => [...pixels.subarray(784 * i, 784 * (i + 1))]),
  };
}

/** An image file with its label file beside it. */
export function idxPair({ pixels, labels }) {
  const folder = folderOf({
    "a-images-idx3-ubyte": idx([labels.length, 28, 28], pixels),
    "a-labels-idx1-ubyte": idx([labels.length], labels),
  });
  return join(folder, "a-images-idx3-ubyte");
}

function halfBits(value) {
  if (value === 0) return 0;
  const exponent = Math.floor(Math.log2(Math.abs(value)));
  return (
    (value < 0 ? 0x8000 : 0) + (exponent + 14) * 1024 + (Math.abs(value) / 2 ** exponent) * 1024
  );
}

function npyItem([order, letter, ...digits], value) {
  const size = Number(digits.join(""));
  if (letter === "S") return Buffer.concat([Buffer.from(value)], size);
  if (letter === "U") {
    const codes = Uint32Array.from(value, (each) => each.codePointAt(0));
    return Buffer.concat([Buffer.from(codes.buffer)], 4 * size);
  }
  const item = Buffer.alloc(8);
  if (letter !== "f") item.writeBigInt64LE(BigInt(value));
  else if (size === 2) item.writeUInt16LE(halfBits(value));
  else if (size === 4) item.writeFloatLE(value);
  else item.writeDoubleLE(value);
  return order === ">" ? item.subarray(0, size).reverse() : item.subarray(0, size);
}

/** `values` are in the order in which they are stored. */
export function npy(type, shape, values, { fortran = false, version = 1 } = {}) {
  const order = fortran ? "True" : "False";
  const header = `{'descr': '${type}', 'fortran_order': ${order}, 'shape': (${shape},), }  \n`;
  const length = version === 1 ? [header.length, 0] : [header.length, 0, 0, 0];
  const start = [Buffer.from("\x93NUMPY", "latin1"), Buffer.from([version, 0, ...length])];
  return Buffer.concat([...start, Buffer.from(header), ...values.map((x) => npyItem(type, x))]);
}
