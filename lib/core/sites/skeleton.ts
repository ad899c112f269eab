import confusables from "./confusables.json" with { type: "json" };

/**
 * What also passes for each Latin letter in a host, beyond Unicode's confusables (UTS #39): digits, small
 * capitals, and letters that are a Latin one's shape at another height. `i`, `l` and `1` count as one shape.
 */
const NEAR_SHAPES: Record<string, string> = {
  a: "4ɐ",
  b: "ьъвβƅʙ",
  c: "ςƈȼ",
  d: "ժᴅ",
  e: "3εєɛəǝᴇ",
  f: "ϝғ",
  g: "ɢԍ",
  h: "нʜ",
  j: "ʝյȷ",
  k: "кқκĸᴋ",
  l: "1iʟ",
  m: "мᴍ",
  n: "пɲŋɴ",
  o: "0",
  p: "þᴘ",
  q: "ɋ",
  r: "ɾʀ",
  s: "5",
  t: "тƫʈτᴛ",
  u: "μʉ",
  w: "ωш",
  x: "ҳχ",
  y: "ɣ",
};
const LETTER_OF = byCharacter(NEAR_SHAPES);
/** Nearly every host is ASCII, so this is built when first needed. `scripts/confusables.py` writes its data. */
let prototypes: Map<string, string> | undefined;

function byCharacter(table: Record<string, string>): Map<string, string> {
  return new Map(Object.entries(table).flatMap(([letter, shapes]) => [...shapes].map((shape) => [shape, letter])));
}

/** The Latin letters that Unicode holds a character to be confusable with, less any stroke or accent. */
export function confusableWith(character: string): string {
  prototypes ??= byCharacter(confusables.passFor);
  return prototypes.get(character) ?? character.normalize("NFD").replace(/\p{M}/gu, "").toLowerCase();
}

/** What a name looks like at a glance. Names that are easily mistaken for each other have the same skeleton. */
export function skeleton(name: string): string {
  const letters = /^[\w-]*$/.test(name)
    ? name.replace(/\d/g, (digit) => LETTER_OF.get(digit) ?? digit)
    : toLetters(name);
  return /i|rn|vv/.test(letters) ? letters.replaceAll("i", "l").replaceAll("rn", "m").replaceAll("vv", "w") : letters;
}

function toLetters(name: string): string {
  const unaccented = name.normalize("NFD").replace(/\p{M}/gu, "");
  return [...unaccented]
    .map((character) => LETTER_OF.get(character) ?? (character < "\x80" ? character : confusableWith(character)))
    .join("");
}

const SPELLINGS: Record<string, string[]> = { l: ["l", "i"], m: ["m", "rn"] };
const MAX_SPELLINGS = 256;

/** The plain names that have this skeleton: `clsco` gives `clsco` and `cisco`. */
export function spellingsOf(shape: string): string[] {
  return [...shape].reduce<string[]>(
    (starts, letter) =>
      starts.flatMap((start) => (SPELLINGS[letter] ?? [letter]).map((each) => start + each)).slice(0, MAX_SPELLINGS),
    [""],
  );
}
