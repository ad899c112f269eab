import { instantOf } from "../log-time";

/** The first and the last of some times, as their log wrote them. Rotated logs are seldom named in their order. */
export class Period {
  first?: string;
  last?: string;
  private earliest = Infinity;
  private latest = -Infinity;

  add(time: string | undefined): void {
    if (!time || time === this.last) return;
    const instant = instantOf(time);
    // A time that cannot be read is taken in the order that it came in.
    if (!this.first || instant < this.earliest) [this.first, this.earliest] = [copyOf(time), instant];
    if (!(instant < this.latest)) [this.last, this.latest] = [copyOf(time), instant];
  }
}

/** A slice of a line would keep its whole chunk of the file alive. */
export function copyOf<Text extends string | null>(text: Text): Text {
  return JSON.parse(JSON.stringify(text));
}
