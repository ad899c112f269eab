import { hashText } from "../../hash";

export const FIELD_INPUTS = ["field_sign", "field_shape", "field_place"];

/** Past this place in a value, places count as one. */
const LAST_PLACE = 20;
const END = "&";

/** Letters and digits give their class, and every other sign itself. */
function signOf(written: string): string {
  if (written === "+") return " ";
  const character = written.length === 3 ? String.fromCharCode(parseInt(written.slice(1), 16)) : written;
  if (/[A-ZÀ-Þ]/.test(character)) return "A";
  if (/[a-zß-ÿ]/.test(character)) return "a";
  return /\d/.test(character) ? "0" : character;
}

/**
 * Hashes each character of a form's values, and each value's end, together with the field's name: a `*` is fine in a
 * password and odd in a surname, and one `@` is fine in an address. There is a hash for each of FIELD_INPUTS.
 */
export function* fieldHashes(text: string): Generator<{ at: number; hashes: number[] }> {
  for (const { 1: name, 2: value, index } of text.matchAll(/[?&]([^=&?]*)=([^&]*)/g)) {
    const field = hashText(name);
    const seen = new Set<string>();
    let [shape, place] = ["==", 0];
    for (const { 0: written, index: offset } of `${value}${END}`.matchAll(/%[\da-f]{2}|[^]/gi)) {
      const sign = signOf(written);
      const kind = written === END || /[aA0 ]/.test(sign) ? sign : "*";
      shape = shape.slice(-2) + kind;
      const keys = [
        sign + (seen.has(sign) ? " again" : ""),
        shape,
        `${Math.min(place++, LAST_PLACE)}:${kind.toLowerCase()}`,
      ];
      seen.add(sign);
      yield { at: index + name.length + 2 + offset, hashes: keys.map((key) => hashText(key, field)) };
    }
  }
}
