import type { Remote } from "comlink";
import { Bridge } from "../../bridge/bridge";
import type { FilesApi } from "./files.worker";

let bridge: Bridge<FilesApi> | undefined;

/** Calls the worker for files, which starts when it is first needed. */
export function withFiles<Result>(use: (api: Remote<FilesApi>) => Promise<Result>) {
  bridge ??= new Bridge(
    new Worker(new URL("./files.worker.ts", import.meta.url), { type: "module" }),
  );
  return bridge.call(use);
}
