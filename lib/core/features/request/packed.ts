import { fromBase64, fromHex, fromUtf8 } from "../../bytes";

/** Six bytes. Fewer spell no attack, and are text by chance too often. */
const SHORTEST = 8;
const RUN = /[\w+/-]{8,}/g;
/** A form turns the `+` of base64 into a space, and MIME breaks it into lines. */
const BROKEN_RUN = /^[a-z\d+/ \r\n]+=*$/i;
/** These are letters of base64, and also stand between it and a folder or a prefix: `/files/v1_PHN2Zz4`. */
const SEPARATORS = [/\//, /[_-]/];
/** Without a letter it is more likely a number, whose pairs of digits are text by chance. */
const HEX = /^(?:0x)?(?=\d*[a-f])([\da-f]{12,})$/i;
/** Base64 of text has a capital after its first letter, which a word lacks. */
const MIXED_CASE = /.[A-Z]/;
const MAY_BE_PACKED = /[A-Z]|[\da-f]{12}/;

/** The first bytes of an object that a server would bring to life. */
const SERIALISED = [
  "aced0005", // Java
  "0001000000ffffffff", // .NET's BinaryFormatter
  "ff0132", // The same inside a view state
  "800263", // Python's pickle, protocols 2 to 5
  "800363",
  "800495",
  "800595",
].map((magic) => [...fromHex(magic)]);
export const UNREADABLE = /(?![\t\r\n])[\p{Cc}\ufffd]/gu;
/** Above none, so that one stray byte hides nothing. */
const MAX_UNREADABLE_SHARE = 0.1;

/** The text and the serialised objects that a value holds in base64 or hex. Ids, hashes and images give nothing. */
export function packedTexts(value: string): string[] {
  if (value.length < SHORTEST || !MAY_BE_PACKED.test(value)) return [];
  const whole = /\s/.test(value) && BROKEN_RUN.test(value) && unpack(value.replaceAll(" ", "+"));
  return whole ? [whole] : [...new Set(value.match(RUN))].flatMap((run) => textsInRun(run, SEPARATORS));
}

/** The run's own text or else its pieces', cut in the way that finds the most. */
function textsInRun(run: string, separators: RegExp[]): string[] {
  if (run.length < SHORTEST) return [];
  const text = unpack(run);
  if (text) return [text];
  const present = separators.filter((separator) => separator.test(run));
  return present
    .map((separator) => run.split(separator).flatMap((piece) => textsInRun(piece, present)))
    .reduce((most, texts) => (texts.join("").length > most.join("").length ? texts : most), []);
}

export function isSerialised(bytes: Uint8Array): boolean {
  return SERIALISED.some((magic) => magic.every((byte, at) => bytes[at] === byte));
}

function unpack(run: string): string | null {
  const hex = HEX.exec(run)?.[1];
  if (!hex && !MIXED_CASE.test(run)) return null;
  const bytes = hex ? fromHex(hex) : fromBase64(run);
  if (isSerialised(bytes)) return fromUtf8(bytes);
  if (isPlainlyBinary(bytes)) return null;
  const text = fromUtf8(bytes);
  return text.replace(UNREADABLE, "").length >= (1 - MAX_UNREADABLE_SHARE) * text.length ? text : null;
}

/** Turns most ids away before they are decoded, by bytes that are each an unreadable character wherever they stand. */
function isPlainlyBinary(bytes: Uint8Array): boolean {
  let unreadable = 0;
  for (let at = 0, previous = 0; at < bytes.length; previous = bytes[at++]) {
    const isControl = bytes[at] < 0x09 || (bytes[at] > 0x0d && bytes[at] < 0x20);
    const continuesNothing = bytes[at] >= 0x80 && bytes[at] < 0xc0 && previous < 0x80;
    if (isControl || continuesNothing || bytes[at] > 0xf4) unreadable++;
  }
  return unreadable > MAX_UNREADABLE_SHARE * bytes.length;
}
