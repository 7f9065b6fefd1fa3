import { expose } from "comlink";
import { fetchInTime } from "../data/download";

/** The worker's end of a `Bridge`. */
export function serve(api: object) {
  // The package downloads its modules and models itself, and would wait for them for ever.
  globalThis.fetch = fetchInTime;
  expose(api);
}
