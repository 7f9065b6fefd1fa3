import createModule, { type MainModule } from "./atlas.js";

let loading: Promise<MainModule> | undefined;

/** The WebAssembly module, loaded once. After a failure the next call tries again. */
export function loadCore(): Promise<MainModule> {
  loading ??= createModule().catch((error: unknown) => {
    loading = undefined;
    throw error;
  });
  return loading;
}
