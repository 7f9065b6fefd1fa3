// Node's own modules, and nothing in a browser. Not imports, which bundlers would try to resolve.
export const nodeThreads = () => globalThis.process?.getBuiltinModule?.("node:worker_threads");
export const nodeFiles = () => globalThis.process?.getBuiltinModule?.("node:fs/promises");
export const nodeCrypto = () => globalThis.process?.getBuiltinModule?.("node:crypto");
export const nodeSystem = () => globalThis.process?.getBuiltinModule?.("node:os");
export const nodeUrls = () => globalThis.process?.getBuiltinModule?.("node:url");
