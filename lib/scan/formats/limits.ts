import { InputError } from "../../input/target";

const MIB = 1024 * 1024;

/** For what must be held whole: a workbook, a message or a page of HTML. Text is streamed, and has no limit. */
export const MAX_DOCUMENT_BYTES = 64 * MIB;
export const MAX_WORKBOOK_UNPACKED_BYTES = 512 * MIB;
export const MAX_UNPACKED_BYTES = 4096 * MIB;
/** Logs unpack to about 20 times their size, one line repeated to 300 times, and a decompression bomb to 1,000. */
export const MAX_UNPACK_RATIO = 500;
export const MAX_NESTING = 10;
export const MAX_OPEN_TAGS = 5000;
export const MAX_LINE_LENGTH = MIB;
/** A small file may have any ratio. */
const FREELY_UNPACKED_BYTES = 8 * MIB;

export function inMebibytes(bytes: number): string {
  return `${(bytes / MIB).toLocaleString("en")} MiB`;
}

/** One budget covers a file and all that is nested in it, so that layers cannot multiply their ratios. */
export class UnpackBudget {
  fileBytes = 0;
  private unpackedBytes = 0;

  spend(bytes: number): void {
    this.unpackedBytes += bytes;
    if (this.unpackedBytes > Math.max(FREELY_UNPACKED_BYTES, this.fileBytes * MAX_UNPACK_RATIO)) {
      throw new InputError("unpacked-too-large", `The file unpacks to over ${MAX_UNPACK_RATIO} times its size.`);
    }
    if (this.unpackedBytes > MAX_UNPACKED_BYTES) {
      throw new InputError("unpacked-too-large", `The file unpacks to over ${inMebibytes(MAX_UNPACKED_BYTES)}.`);
    }
  }
}
