import { destination, type Logger, multistream, pino, stdTimeFunctions } from "pino";
import { logFault } from "../api/errors";
import { printable } from "../scan/inert-text";

/** Where nothing reads the log, lines past this are dropped, so that the server neither stalls nor grows. */
const MAX_WAITING_BYTES = 16 * 1024 * 1024;
/** To write each call's line at once would cost more than to judge it. */
const IN_BULK = { minLength: 8192, periodicFlush: 50 };

let stamped = { at: 0, text: "" };

/** Under load, many lines share a millisecond. */
function timestamp(): string {
  if (Date.now() !== stamped.at) stamped = { at: Date.now(), text: stdTimeFunctions.isoTime() };
  return stamped.text;
}

/** JSON lines: warnings and errors on standard error, the rest on standard output. */
export function createLog(level: string): Logger {
  const to = (dest: number, options = {}): ReturnType<typeof destination> =>
    destination({ dest, sync: false, maxLength: MAX_WAITING_BYTES, ...options });
  return pino(
    {
      level,
      base: undefined,
      timestamp,
      formatters: { level: (label) => ({ level: label }) },
      hooks: { streamWrite: (line) => `${printable(line.trimEnd())}\n` },
    },
    multistream(
      [
        { level: "debug", stream: to(1, IN_BULK) },
        { level: "warn", stream: to(2) },
      ],
      { dedupe: true },
    ),
  );
}

/** Next.js writes plain text to the console, and may quote a request. Its faults go to the log, without their words. */
export function captureConsole(log: Logger): void {
  console.log = console.warn = () => {};
  console.error = (...parts: unknown[]) => {
    const error: NodeJS.ErrnoException | undefined = parts.find((part) => part instanceof Error);
    // A client that left is no fault.
    if (error?.code !== "ECONNRESET") logFault(log, error, "Next.js failed.");
  };
}
