/** `03/Mar/2026:10:00:00 +0000`, which `Date` reads once it has spaces. */
const COMMON_LOG_TIME = /^(\d\d)\/(\w{3})\/(\d{4}):/;
/** Syslog's `Mar  3 10:00:00`. */
const WITHOUT_YEAR = /^([a-z]{3} +\d\d?) (\d\d:\d\d:[\d.]+)$/i;
const DAY_MS = 24 * 60 * 60 * 1000;

/** A log's time, in milliseconds, or NaN. Without a zone it is this machine's, and without a year the latest past one. */
export function instantOf(time: string, now = Date.now()): number {
  const [, day, clock] = WITHOUT_YEAR.exec(time) ?? [];
  if (!day) return Date.parse(time.replace(COMMON_LOG_TIME, "$1 $2 $3 ").replace(/(?<=:\d\d),(?=\d)/, "."));
  // The log's clock may be in a zone that is ahead.
  const year = new Date(now + DAY_MS).getFullYear();
  const instant = Date.parse(`${day} ${year} ${clock}`);
  return instant > now + DAY_MS ? Date.parse(`${day} ${year - 1} ${clock}`) : instant;
}
