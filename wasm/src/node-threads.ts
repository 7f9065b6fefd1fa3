/** Node's threads, and nothing in a browser. Not an import, which bundlers would try to resolve. */
export function nodeThreads() {
  return globalThis.process?.getBuiltinModule?.("node:worker_threads");
}
