/** For each Latin letter, the characters of a host that pass for it. `i`, `l` and `1` count as one shape. */
const SHAPES: Record<string, string> = {
  a: "4аαɑɐ",
  b: "ьъвβƅɓƀʙ",
  c: "сϲςƈȼᴄ",
  d: "ԁɗđɖժᴅ",
  e: "3еεєҽɛəǝɇᴇ",
  f: "ƒϝғ",
  g: "ɡɢɠǥցԍ",
  h: "һнհħɦʜ",
  j: "јϳʝյȷ",
  k: "кκƙқĸᴋ",
  l: "1iıіӏιɩɪłɫƚɨǀʟ",
  m: "мɱᴍ",
  n: "пηոռŋɲƞɴ",
  o: "0оοσօøɵᴏ",
  p: "рρƥþᴘ",
  q: "ԛզɋ",
  r: "гɼɽɾɍʀ",
  s: "5ѕʂꜱ",
  t: "тτŧƫƭʈᴛ",
  u: "υμսʋʉᴜ",
  v: "νѵᴠ",
  w: "ԝѡωшաɯᴡ",
  x: "хχҳ",
  y: "уүγƴɣʏ",
  z: "ʐƶȥᴢ",
};
const LETTER_OF = new Map(
  Object.entries(SHAPES).flatMap(([letter, shapes]) => [...shapes].map((shape) => [shape, letter] as const)),
);

/** What a name looks like at a glance. Names that are easily mistaken for each other have the same skeleton. */
export function skeleton(name: string): string {
  const letters = /^[a-z-]*$/.test(name) ? name.replaceAll("i", "l") : toLetters(name);
  return letters.replaceAll("rn", "m").replaceAll("vv", "w");
}

function toLetters(name: string): string {
  const unaccented = name.normalize("NFD").replace(/\p{M}/gu, "");
  return [...unaccented].map((character) => LETTER_OF.get(character) ?? character).join("");
}
