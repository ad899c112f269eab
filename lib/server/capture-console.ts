import type { Logger } from "pino";
import { logFault } from "../api/errors";

/** Next.js writes plain text to the console, and may quote a request. Its faults go to the log, without their words. */
export function captureConsole(log: Logger): void {
  console.log = console.warn = () => {};
  console.error = (...parts: unknown[]) => {
    const error: NodeJS.ErrnoException | undefined = parts.find((part) => part instanceof Error);
    // A client that left is no fault.
    if (error?.code !== "ECONNRESET") logFault(log, error, "Next.js failed.");
  };
}
