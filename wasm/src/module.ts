// Starts a WebAssembly module. Emscripten's own loader is bypassed: its part for Node breaks
// bundlers, and it reports a failure twice, the second time where no caller can catch it.
import { locate, openFile } from "./files.js";
import { once } from "./once.js";
import type { FileName } from "./types.js";

async function compile(url: URL): Promise<WebAssembly.Module> {
  const file = await openFile(url);
  if (ArrayBuffer.isView(file)) return WebAssembly.compile(file);
  // Only a file of the right type may be compiled as it arrives.
  return file.headers.get("content-type") === "application/wasm"
    ? WebAssembly.compileStreaming(file)
    : WebAssembly.compile(await file.arrayBuffer());
}

/** `create` is what Emscripten generated for the file. */
export function moduleLoader<Module>(
  create: (options: unknown) => Promise<Module>,
  name: FileName,
  bundled: () => URL,
): () => Promise<Module> {
  return once(async () => {
    const url = locate(name, bundled);
    const compiled = await compile(url).catch((cause: Error) => {
      const why = cause.name === "CompileError" ? `${url.href}: ${cause.message}` : cause.message;
      throw new Error(`the WebAssembly module could not be loaded: ${why}`, { cause });
    });
    return new Promise<Module>((resolve, reject) => {
      const instantiateWasm = (imports: WebAssembly.Imports, done: (instance: unknown) => void) =>
        void WebAssembly.instantiate(compiled, imports).then(done).catch(reject);
      create({ instantiateWasm }).then(resolve, reject);
    });
  });
}
