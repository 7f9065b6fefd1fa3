// Builds and installs what a part needs, so that no compiler disturbs its measurements.
import { existsSync } from "node:fs";
import { join } from "node:path";
import { execute, root, run } from "./commands.ts";
import type { Suite } from "./suites.ts";

const script = (path: string, ...args: string[]) => run(join(root, path), args);

/** In the order in which they are made. */
const steps: Record<string, (suite: Suite) => void> = {
  native: () => script("scripts/build", "native"),
  package: () => script("scripts/build", "wasm", "package"),
  python: () => script("scripts/python", "-c", "import atlas_neuron"),
  browser: () => script("tools/setup/browser"),
  site() {
    script("scripts/build", "site");
    script("scripts/models");
  },
  /** The suite's requirements.txt and peers/package.json. */
  peers({ folder }) {
    const [requirements, peers] = [join(folder, "requirements.txt"), join(folder, "peers")];
    if (existsSync(requirements)) execute(join(root, "tools/setup/python"), [requirements]);
    if (existsSync(join(peers, "package.json"))) script("tools/setup/packages", peers);
  },
};

export function prepare(suite: Suite, parts: string[]): void {
  const needs = [suite.needs, ...parts.map((part) => suite.parts[part]?.needs)].flatMap(
    (names) => names ?? [],
  );
  const unknown = needs.find((need) => !(need in steps));
  if (unknown) throw new Error(`${suite.name}/suite.json needs '${unknown}', which nothing makes`);
  for (const [name, step] of Object.entries(steps)) if (needs.includes(name)) step(suite);
}
