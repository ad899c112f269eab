import { fstatSync, writeFileSync } from "node:fs";
import { promisify } from "node:util";

let write: ((text: string) => Promise<void>) | undefined;

/** Writes all of a text to standard output, or rejects. */
export function print(text: string): Promise<void> {
  return (write ??= writer())(text);
}

function writer(): (text: string) => Promise<void> {
  // A disk that fills up takes a part of a write without an error, and `process.stdout` drops the rest.
  if (fstatSync(1).isFile()) return async (text) => writeFileSync(1, text);
  // The write's callback gets the same error.
  process.stdout.on("error", () => {});
  return promisify<string>(process.stdout.write).bind(process.stdout);
}
