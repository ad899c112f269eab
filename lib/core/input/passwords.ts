import { fromBase64, fromUtf8 } from "../bytes";

const MASK = "***";

const COLON = "(?::|%(?:25)*3a)";
const AT = "(?:@|%(?:25)*40)";
const SLASH = String.raw`(?<slash>\\?/|\\|%(?:25)*(?:2f|5c))`;
/** A slash that is spelled unlike the two before the name is one level deeper, and belongs to the password. */
const NO_END = String.raw`(?!\k<slash>|&\w+=)`;
/** `https://ann:secret@`, however often it was percent-encoded. */
const IN_A_URL = new RegExp(
  String.raw`${SLASH}\k<slash>(?:${NO_END}(?!${COLON})[^\s/\\?#&])*${COLON}(?!\d+[?#])(?<password>(?:${NO_END}[^\s/\\])+)${AT}`,
  "gid",
);
/** `ann:secret@example.com`, as a word of its own. */
const BARE = /(?<!\S)(?!mailto:|javascript:|vbscript:)[^\s/\\:]{0,100}:(?<password>[^\s/\\]{1,200})@/dgi;
/** Base64 that starts with "http". It is masked whole, since a part of it cannot be. */
const IN_BASE64 = /aHR0c[\w+/-]+/g;

type Range = [start: number, end: number];

function passwordsIn(text: string): Range[] {
  if (!/@|%(?:25)*40|aHR0c/.test(text)) return [];
  const written = [IN_A_URL, BARE].flatMap((pattern) =>
    [...text.matchAll(pattern)].map(({ indices }) => indices!.groups!.password!),
  );
  const encoded = [...text.matchAll(IN_BASE64)]
    .filter(([token]) => fromUtf8(fromBase64(token)).search(IN_A_URL) >= 0)
    .map(({ 0: token, index }): Range => [index, index + token.length]);
  const ranges = [...written, ...encoded].sort(([a], [b]) => a - b);
  return ranges.reduce<Range[]>((apart, [start, end]) => {
    const last = apart.at(-1);
    if (last && start < last[1]) last[1] = Math.max(last[1], end);
    else apart.push([start, end]);
    return apart;
  }, []);
}

/** For whatever is echoed: a URL with the links that it carries, or a line that holds some. */
export function maskPasswords(text: string): string {
  const ranges = passwordsIn(text);
  const kept = ranges.map(([start], index) => text.slice(ranges[index - 1]?.[1] ?? 0, start));
  return [...kept, text.slice(ranges.at(-1)?.[1] ?? 0)].join(MASK);
}

/** Gives where a place in the text stands once its passwords are masked. */
export function placeAfterMasking(text: string): (place: number) => number {
  const ranges = passwordsIn(text);
  return (place) =>
    ranges.reduce(
      (moved, [start, end]) => (place > start ? moved + MASK.length - (Math.min(place, end) - start) : moved),
      place,
    );
}
