// The files that a visitor chooses, drops or pastes.
import type { Offered } from "./gather";

export const chosen = (files: Iterable<File>): Offered[] =>
  Array.from(files, (file) => ({ path: file.webkitRelativePath || file.name, file }));

async function within(entry: FileSystemEntry): Promise<Offered[]> {
  if (entry.isFile) {
    const file = await new Promise<File>((...settle) =>
      (entry as FileSystemFileEntry).file(...settle),
    );
    return [{ path: entry.fullPath.slice(1), file }];
  }
  const reader = (entry as FileSystemDirectoryEntry).createReader();
  const offered: Offered[] = [];
  // A reader hands over a hundred entries at a time.
  for (;;) {
    const entries = await new Promise<FileSystemEntry[]>((...settle) =>
      reader.readEntries(...settle),
    );
    if (entries.length === 0) return offered;
    for (const each of entries) offered.push(...(await within(each)));
  }
}

/** Call it during the event: afterwards the browser has emptied `transfer`. */
export async function transferred(transfer: DataTransfer): Promise<Offered[]> {
  const each = Array.from(transfer.items, (item) => {
    const [entry, file] = [item.webkitGetAsEntry(), item.getAsFile()];
    return entry?.isDirectory ? within(entry) : chosen(file ? [file] : []);
  });
  return (await Promise.all(each)).flat();
}
