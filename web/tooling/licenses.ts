import { existsSync, readdirSync, readFileSync } from "node:fs";
import { join, posix, resolve } from "node:path";
import type { Plugin, Rolldown } from "vite";

const FILE = "licenses.txt";
const ROOT = join(import.meta.dirname, "../..");
/** The folders of `licenses/` for what the npm package and the site's data hold. */
const ALWAYS = ["core", "webassembly", "data"];

const read = (...path: string[]) => readFileSync(join(...path), "utf8").trim();

/** The folder of the npm package that a module or an asset is from. */
function packageOf(source: string): string | undefined {
  // The bundlers add a few helpers of their own.
  const bundler = /^\0(vite|rolldown)\//.exec(source)?.[1];
  if (bundler) return join(ROOT, "node_modules", bundler);
  return /^\0?(.*node_modules\/(@[^/]+\/)?[^/]+)\//.exec(source)?.[1];
}

function packagesIn(bundle: Rolldown.OutputBundle, root: string): string[] {
  return Object.values(bundle)
    .flatMap((file) => (file.type === "chunk" ? file.moduleIds : file.originalFileNames))
    .flatMap((source) => packageOf(source) ?? [])
    .map((folder) => resolve(root, folder));
}

function noticeOf(folder: string): string {
  const { name, version } = JSON.parse(read(folder, "package.json"));
  const files = readdirSync(folder).filter((file) => /^(licen[cs]e|copying|notice)/i.test(file));
  const texts = files.map((file) => read(folder, file));
  const ours = join(ROOT, "licenses/site", `${name}.txt`);
  if (existsSync(ours)) texts.push(read(ours));
  if (texts.length === 0)
    throw new Error(`${name} has no licence file: add licenses/site/${name}.txt`);
  // What Vite itself is made of does not reach the page.
  const text = texts.join("\n\n");
  const shipped = name === "vite" ? text.split("# Licenses of bundled dependencies")[0] : text;
  return `${name} ${version}\n\n${shipped}`;
}

/**
 * Writes licenses.txt beside the page, from what its build holds. Vite's own `build.license` would
 * pass over a package that has no licence file.
 */
export function licenses(): Plugin {
  const packages = new Set<string>();
  let root = "";
  const collect = (bundle: Rolldown.OutputBundle) => {
    for (const folder of packagesIn(bundle, root)) packages.add(folder);
  };
  const inWorkers: Plugin = { name: "licenses", generateBundle: (_, bundle) => collect(bundle) };
  return {
    name: "licenses",
    apply: "build",
    config: () => ({ worker: { plugins: () => [inWorkers] } }),
    configResolved(config) {
      root = config.root;
    },
    transformIndexHtml: () => [
      { tag: "link", attrs: { rel: "license", href: FILE }, injectTo: "head" },
    ],
    generateBundle: {
      order: "post",
      handler(_, bundle) {
        collect(bundle);
        const page = Object.keys(bundle).find((name) => name.endsWith(".html")) ?? "";
        const notices = [
          `Atlas Neuron\n\n${read(ROOT, "LICENSE")}`,
          ...ALWAYS.map((name) => join(ROOT, "licenses", name)).flatMap((folder) =>
            readdirSync(folder).map((file) => `${file}\n\n${read(folder, file)}`),
          ),
          ...[...packages].sort().map(noticeOf),
        ];
        // The byte-order mark tells a browser that it is UTF-8, which a static host may not.
        const source = `\uFEFF${notices.join(`\n\n${"=".repeat(100)}\n`)}\n`;
        this.emitFile({ type: "asset", fileName: posix.join(posix.dirname(page), FILE), source });
      },
    },
  };
}
