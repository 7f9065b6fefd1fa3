import { tidy } from "../project/project";

const LONGEST_FOLDER = 60;
/** Reserved names: the first few are devices on Windows, and this page uses the rest. */
const RESERVED = /^(con|prn|aux|nul|com\d|lpt\d|__macosx|project\.json|embeddings\.bin)(\.|$)/i;

/** Files that operating systems add to folders. */
export const isClutter = (path: string) =>
  /(^|\/)(\.[^./]|__MACOSX\/|Thumbs\.db$|desktop\.ini$)/i.test(path);

export const baseName = (path: string) => path.slice(path.lastIndexOf("/") + 1);

export const foldersOf = (path: string) =>
  path
    .split("/")
    .slice(0, -1)
    .map(tidy)
    .filter((name) => name !== "" && name !== ".");

/** Names that every system allows for a file, and that differ even where case does not count. */
export function safeNames(names: string[]): string[] {
  const taken = new Set<string>();
  return names.map((name) => {
    const short = Array.from(name).slice(0, LONGEST_FOLDER).join("");
    const plain = short.replace(/[\\/:*?"<>|\p{Cc}]|^\.|[. ]$/gu, "_").replace(RESERVED, "_$&");
    let safe = plain;
    for (let n = 2; taken.has(safe.toLowerCase()); n++) safe = `${plain} (${n})`;
    taken.add(safe.toLowerCase());
    return safe;
  });
}

/** How many folders enclose all the classes. The last folder of a lone class is its name. */
export function sharedDepth(paths: string[]): number {
  const all = paths.map(foldersOf).filter((folders) => folders.length > 0);
  const [first = []] = all;
  let depth = 0;
  const encloses = (folders: string[]) => folders[depth] === first[depth];
  while (all.every(encloses) && all.some((folders) => folders.length > depth + 1)) depth++;
  return depth;
}
