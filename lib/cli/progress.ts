import { counted } from "../scan/wording";

const QUIET_START_MS = 1000;
const LOG_INTERVAL_MS = 5000;

/** One line on standard error. A terminal has it redrawn under the rows, and a log gets a new one now and then. */
export class Progress {
  private rows = 0;
  private isShown = false;
  private dueAt = Date.now() + (process.stderr.isTTY ? QUIET_START_MS : LOG_INTERVAL_MS);

  /** `totalBytes` is NaN for a pipe or a folder. */
  constructor(private readonly input: { readonly totalBytes: number; readonly bytesRead: number }) {}

  addRows(count: number): void {
    this.rows += count;
    if (Date.now() < this.dueAt) return;
    const { totalBytes, bytesRead } = this.input;
    const share = totalBytes ? `, ${Math.floor((100 * bytesRead) / totalBytes)}% read` : "";
    process.stderr.write(`Scanning: ${counted(this.rows, "row")}${share}${process.stderr.isTTY ? "" : "\n"}`);
    if (process.stderr.isTTY) this.isShown = true;
    else this.dueAt = Date.now() + LOG_INTERVAL_MS;
  }

  clear(): void {
    if (this.isShown) process.stderr.write("\r\x1b[K");
    this.isShown = false;
  }
}
