import type { Failure } from "../../core/verdict/result";
import { unreadable } from "../entry";

/** A PDF or a picture for the decoder, with the processor time that it may take in all. */
export interface Job {
  kind: "pdf" | "picture" | "svg";
  content: Uint8Array;
  seconds: number;
}

/** Something in a PDF or a picture. A `code` is what a QR code says, and a `target` is where an action leads. */
export type Content = { page?: number } & (
  | { code: string }
  | { text: string }
  | { target: string }
  | { script: string }
  | { file: { name: string; content: Uint8Array } }
  | Failure
);

export interface Decoded {
  contents: Content[];
  seconds: number;
}

/** Each step has its own caps, so that one which passes them costs only itself. */
export interface Step {
  page?: number;
  run(): Iterable<Content> | AsyncIterable<Content>;
}

export interface Opened {
  steps: Step[];
  close?(): void;
}

/** About the memory that it takes. */
export function sizeOf(content: Content): number {
  const strings = Object.values(content).filter((value) => typeof value === "string");
  return 100 + ("file" in content ? content.file.content.length : (strings[0]?.length ?? 0));
}

export function failure(code: string, message: string): Failure {
  return { error: { code, message } };
}

export function failureOf(error: unknown): Failure {
  return { error: unreadable({ file: "" }, error).error };
}
