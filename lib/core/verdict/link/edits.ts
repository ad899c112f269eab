export type Range = [start: number, end: number];

/** Whether one character added, dropped or changed, or two neighbours swapped, turns one name into the other. */
export function isOneEdit(name: string, original: string): boolean {
  if (Math.abs(name.length - original.length) > 1) return false;
  const [ours, theirs] = differingMiddles(name, original);
  if (ours.length === 2 && theirs.length === 2) return ours[0] === theirs[1] && ours[1] === theirs[0];
  return ours !== theirs && ours.length <= 1 && theirs.length <= 1;
}

/** Where `name` departs from `original`. For a dropped letter, that is the letters on both sides of the gap. */
export function oddRanges(name: string, original: string): Range[] {
  const [ours, theirs, start] = differingMiddles(name, original);
  if (!ours) return [[Math.max(start - 1, 0), Math.min(start + 1, name.length)]];
  if (ours.length !== theirs.length) return [[start, start + ours.length]];
  const mask = ours.split("").map((unit, index) => (unit === theirs[index] ? " " : "x"));
  return [...mask.join("").matchAll(/x+/g)].map((run) => [start + run.index, start + run.index + run[0].length]);
}

/** What is left of two names without their common start and end, and where that begins. */
function differingMiddles(a: string, b: string): [ofA: string, ofB: string, start: number] {
  const shorter = Math.min(a.length, b.length);
  let start = 0;
  while (start < shorter && a[start] === b[start]) start++;
  let end = 0;
  while (start + end < shorter && a[a.length - 1 - end] === b[b.length - 1 - end]) end++;
  return [a.slice(start, a.length - end), b.slice(start, b.length - end), start];
}
