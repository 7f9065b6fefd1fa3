// The envelope of an .atlas file, as docs/file-format.md has it.
import { crc32 } from "node:zlib";

const [LENGTH_AT, FIRST_SECTION_AT, CHECKSUM_BYTES] = [8, 21, 4];

export function withoutSection(saved: Uint8Array, name: string): Uint8Array {
  const file = Buffer.from(saved);
  for (let start = FIRST_SECTION_AT; start < file.length - CHECKSUM_BYTES; ) {
    // The name's length, the name, a flag, the contents' length, and the contents.
    const flagAt = start + 4 + file.readUInt32LE(start);
    const end = flagAt + 9 + Number(file.readBigUInt64LE(flagAt + 1));
    if (file.toString("utf8", start + 4, flagAt) === name) {
      const rest = Buffer.concat([file.subarray(0, start), file.subarray(end)]);
      const checksumAt = rest.length - CHECKSUM_BYTES;
      rest.writeBigUInt64LE(BigInt(rest.length), LENGTH_AT);
      rest.writeUInt32LE(crc32(rest.subarray(0, checksumAt)), checksumAt);
      return rest;
    }
    start = end;
  }
  throw new Error(`the file has no section '${name}'`);
}
