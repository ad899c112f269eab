/** `03/Mar/2026:10:00:00 +0000`, which `Date` reads once it has spaces. */
const COMMON_LOG_TIME = /^(\d\d)\/(\w{3})\/(\d{4}):/;

/** The first and the last of some times, as their log wrote them. Rotated logs are seldom named in their order. */
export class Period {
  first?: string;
  last?: string;
  private earliest = Infinity;
  private latest = -Infinity;

  add(time: string | undefined): void {
    if (!time || time === this.last) return;
    const instant = Date.parse(time.replace(COMMON_LOG_TIME, "$1 $2 $3 "));
    // A time that cannot be read is taken in the order that it came in.
    if (!this.first || instant < this.earliest) [this.first, this.earliest] = [copyOf(time), instant];
    if (!(instant < this.latest)) [this.last, this.latest] = [copyOf(time), instant];
  }
}

/** A slice of a line would keep its whole chunk of the file alive. */
export function copyOf<Text extends string | null>(text: Text): Text {
  return JSON.parse(JSON.stringify(text));
}
