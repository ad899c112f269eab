import type { Entry, ReadOptions } from "../scan/formats/entry";
import { startThread, type Thread } from "./thread";

export interface Upload extends ReadOptions {
  name: string;
  content: Uint8Array;
}

export interface Stretch {
  entries: Entry[];
  bytesRead: number;
}

export interface UploadReader extends Omit<Thread<null, null>, "ask"> {
  /** Null after the last. */
  next(): Promise<Stretch | null>;
}

/** Reads a file in a thread of its own, since parsing a large e-mail or page blocks for seconds. */
export function readUpload(upload: Upload): UploadReader {
  const { buffer, byteLength } = upload.content;
  // A small Buffer shares its memory with others, so that cannot be given away.
  const transfer = buffer.byteLength === byteLength ? [buffer as ArrayBuffer] : [];
  const { ask, ...thread } = startThread<null, Stretch | null>("read", { data: upload, transfer });
  return { ...thread, next: () => ask(null) };
}
