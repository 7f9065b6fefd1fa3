// What passes between a `NeuronWorker` and its thread.
import { isTensor } from "./rows.js";
import { isRecord } from "./table.js";

export interface Request {
  id: number;
  method: string;
  args: unknown[];
}

/** Safari 16 cannot send an `Error` itself. */
export interface SentError {
  name: string;
  message: string;
}

export type Reply =
  | { id: number; result: unknown }
  | { id: number; error: SentError }
  | { progress: [loaded: number, total: number] };

export function sendableError(error: unknown): SentError {
  const { name, message } = error instanceof Error ? error : new Error(String(error));
  return { name, message };
}

export function receivedError({ name, message }: SentError): Error {
  const Kind = [TypeError, RangeError].find((kind) => kind.name === name) ?? Error;
  return new Kind(message);
}

/** A message carries a view's whole buffer, however little of it the view shows. */
function trimmed(view: ArrayBufferView): unknown {
  if (view.byteLength === view.buffer.byteLength) return view;
  // Not the view's own `slice` or constructor: those of Node's Buffer do not copy.
  const Kind = Reflect.get(globalThis, (view as Uint8Array)[Symbol.toStringTag]);
  return new Kind(new Uint8Array(view.buffer, view.byteOffset, view.byteLength).slice().buffer);
}

/** The deepest array of an argument is `options.features[row].data`. */
const DEPTH = 3;

/** An argument with no more in it than the worker needs. */
export function sendable(value: unknown, depth = DEPTH): unknown {
  if (ArrayBuffer.isView(value)) return trimmed(value);
  if (depth === 0) return value;
  const inner = (part: unknown) => sendable(part, depth - 1);
  // A library's tensor keeps its fields behind getters or a proxy, which a message cannot carry.
  if (isTensor(value)) return { data: inner(value.data), dims: value.dims, type: value.type };
  if (Array.isArray(value)) return typeof value[0] === "object" ? value.map(inner) : value;
  if (!isRecord(value)) return value;
  return Object.fromEntries(Object.entries(value).map(([key, part]) => [key, inner(part)]));
}
