import { InputError } from "../core/input/target";

const MIB = 1024 * 1024;

/** For what must be held whole: a document, an archive, a picture or one message. Text is streamed, and has no limit. */
export const MAX_DOCUMENT_BYTES = 64 * MIB;
export const MAX_DOCUMENT_UNPACKED_BYTES = 512 * MIB;
export const MAX_UNPACKED_BYTES = 4096 * MIB;
/** Logs unpack to about 20 times their size, one line repeated to 300 times, and a decompression bomb to 1,000. */
export const MAX_UNPACK_RATIO = 500;
export const MAX_ARCHIVE_MEMBERS = 10_000;
export const MAX_NESTING = 10;
export const MIME_LIMITS = { maxPartCount: 10_000, maxNestingDepth: 256, maxHeadersSize: 2 * MIB };
export const MAX_OPEN_TAGS = 5000;
export const MAX_LINE_LENGTH = MIB;
/** A syntax tree takes some thirty times the room of its script. */
export const MAX_SCRIPT_LENGTH = 4 * MIB;
/** A telephone's largest photograph. */
export const MAX_PICTURE_PIXELS = 50_000_000;
export const MAX_FRAMES = 50;
/** What the decoder may take over its size at rest, and what more for each byte of the file that it is given. */
export const DECODER_MEMORY = { bytes: 224 * MIB, perByte: 4 };
/** What it may give back of one part, as text and attached files. */
export const DECODER_OUTPUT = { bytes: 16 * MIB, perByte: 2 };
/** Processor time, which a busy machine does not use up. A step is a picture, a frame, or a page's text or drawing. */
export const DECODER_SECONDS = { ofStep: 10, ofPart: 60, perMebibyte: 20 };
/** For a message or a paste that is answered in one reply. A scan has no such limit. */
export const MAX_MESSAGE_LINKS = 5000;
export const MAX_PASTE_BYTES = 16 * MIB;
export const MAX_PASTED_LINKS = 20_000;
export const MAX_MESSAGE_SECONDS = 90;

/** A small file may have any ratio. */
const FREELY_UNPACKED_BYTES = 8 * MIB;

/** Whoever must find the memory for it is told, before a reader holds or parses so many bytes. */
export const largeInput = { bytes: 4 * MIB, onFound: (): void => {} };

/** Up to this, as it is sent and as it is unpacked, a server reads a message in the thread that judges it. */
export const SMALL_INPUT_BYTES = 2 * MIB;

export function inMebibytes(bytes: number): string {
  return `${(bytes / MIB).toLocaleString("en")} MiB`;
}

export function checkNesting(depth: number): void {
  if (depth > MAX_NESTING) {
    throw new InputError("nested-too-deep", `Messages, archives and pages are nested over ${MAX_NESTING} deep.`);
  }
}

export function checkDocumentSize(bytes: number): void {
  if (bytes > MAX_DOCUMENT_BYTES) {
    const limit = inMebibytes(MAX_DOCUMENT_BYTES);
    throw new InputError("file-too-large", `A document, an archive or an e-mail may be ${limit} at most.`);
  }
  if (bytes > largeInput.bytes) largeInput.onFound();
}

export function checkPasteSize(bytes: number): void {
  if (bytes > MAX_PASTE_BYTES) {
    throw new InputError("text-too-long", `A paste may be ${inMebibytes(MAX_PASTE_BYTES)} at most. Scan it as a file.`);
  }
}

export function checkUnpackedSize(bytes: number): void {
  if (bytes > MAX_DOCUMENT_UNPACKED_BYTES) {
    const limit = inMebibytes(MAX_DOCUMENT_UNPACKED_BYTES);
    throw new InputError("unpacked-too-large", `The document unpacks to over ${limit}. Save it as CSV or as text.`);
  }
  if (bytes > largeInput.bytes) largeInput.onFound();
}

/** One budget covers a file and all that is nested in it, so that layers cannot multiply their ratios. */
export class UnpackBudget {
  fileBytes = 0;
  linksLeft = Infinity;
  private unpackedBytes = 0;
  private decoderSeconds = 0;

  spend(bytes: number): void {
    this.unpackedBytes += bytes;
    if (this.unpackedBytes > Math.max(FREELY_UNPACKED_BYTES, this.fileBytes * MAX_UNPACK_RATIO)) {
      throw new InputError("unpacked-too-large", `The file unpacks to over ${MAX_UNPACK_RATIO} times its size.`);
    }
    if (this.unpackedBytes > MAX_UNPACKED_BYTES) {
      throw new InputError("unpacked-too-large", `The file unpacks to over ${inMebibytes(MAX_UNPACKED_BYTES)}.`);
    }
  }

  /** What the next picture or PDF may take. A scan earns more as its file goes on, and a single reply cannot wait. */
  get secondsLeft(): number {
    const { ofPart, perMebibyte } = DECODER_SECONDS;
    const earned = this.linksLeft === Infinity ? (this.fileBytes / MIB) * perMebibyte : 0;
    return Math.min(ofPart, ofPart + earned - this.decoderSeconds);
  }

  spendSeconds(seconds: number): void {
    this.decoderSeconds += seconds;
  }
}

export function checkPixels(pixels: number): void {
  if (pixels > MAX_PICTURE_PIXELS) {
    throw new InputError("file-too-large", `A picture may have ${MAX_PICTURE_PIXELS / 1e6} million pixels at most.`);
  }
}
