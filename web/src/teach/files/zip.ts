import {
  BlobReader,
  BlobWriter,
  configure,
  ZipReader,
  ZipWriter,
} from "@zip.js/zip.js/lib/zip-core-native.js";
import { count } from "../../ui/format";
import { MOST_EXAMPLES, MOST_ROWS } from "../project/project";

// This runs in a worker already.
configure({ useWebWorkers: false });

/** For a zip that is smaller than this itself. One that is not compressed may have any size. */
const MOST_BYTES = 2e9;
const MOST_BYTES_A_FILE = 100e6;
/** With room for a pile and the folders, and for the hidden twin that macOS adds to each file. */
const MOST_ENTRIES = 3 * MOST_EXAMPLES + MOST_ROWS;
const DAMAGED = "it is damaged, or not a zip";

/** A file that is read only when it is wanted. */
export interface Source {
  path: string;
  read(): Promise<Blob>;
}

const refuse = (cause: string): never => {
  throw new Error(cause);
};

/** All limits are checked against the zip's list, before anything is unpacked. */
export async function unzip(zip: Blob): Promise<Source[]> {
  const entries = new ZipReader(new BlobReader(zip), {
    checkSignature: true,
    // Dropbox adds an entry "/". No name does harm here, since nothing is written to a disk.
    filenameValidation: "tolerant",
  }).getEntriesGenerator();
  const sources: Source[] = [];
  let [listed, unpacked] = [0, 0];
  for (;;) {
    const { value: entry, done } = await entries.next().catch(() => refuse(DAMAGED));
    if (done) return sources;
    unpacked += entry.uncompressedSize;
    if (++listed > MOST_ENTRIES) refuse(`it holds over ${count(MOST_ENTRIES)} files`);
    if (unpacked > Math.max(MOST_BYTES, zip.size)) refuse("it unpacks to more than 2 GB");
    if (entry.encrypted) refuse("it needs a password");
    if (entry.directory || entry.filename.endsWith("/")) continue;
    const read = async () =>
      entry.uncompressedSize > MOST_BYTES_A_FILE
        ? refuse("it is larger than 100 MB")
        : entry.getData(new BlobWriter()).catch(() => refuse("it is damaged inside the zip"));
    sources.push({ path: entry.filename.replaceAll("\\", "/"), read });
  }
}

/** Not compressed, since pictures and models hardly shrink. */
export async function zipOf(
  files: Iterable<[path: string, contents: Blob | undefined]>,
): Promise<Blob> {
  const writer = new ZipWriter(new BlobWriter("application/zip"), {
    level: 0,
    dataDescriptor: false,
  });
  for (const [path, contents] of files) {
    await writer.add(path, contents && new BlobReader(contents), { directory: !contents });
  }
  return writer.close();
}
