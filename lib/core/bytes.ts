// What Node.js has Buffer for, in the calls that every runtime has.

const ENCODER = new TextEncoder();
const DECODER = new TextDecoder("utf-8", { ignoreBOM: true });

export const toUtf8 = (text: string): Uint8Array => ENCODER.encode(text);
export const fromUtf8 = (bytes: Uint8Array): string => DECODER.decode(bytes);

export function isLongerThan(text: string, maxBytes: number): boolean {
  return 3 * text.length > maxBytes && toUtf8(text).length > maxBytes;
}

/** One byte for each character. */
export function fromLatin1(text: string): Uint8Array {
  const bytes = new Uint8Array(text.length);
  for (let at = 0; at < text.length; at++) bytes[at] = text.charCodeAt(at);
  return bytes;
}

/** As lenient as a server: either alphabet, with stray characters, and cut off anywhere. */
export function fromBase64(text: string): Uint8Array {
  const letters = text.replace(/=[^]*|[^a-z\d+/]/gi, (sign) => (sign === "-" ? "+" : sign === "_" ? "/" : ""));
  return fromLatin1(atob(letters.length % 4 === 1 ? letters.slice(0, -1) : letters));
}

export function fromHex(hex: string): Uint8Array {
  const bytes = new Uint8Array(hex.length >> 1);
  for (let at = 0; at < bytes.length; at++) bytes[at] = parseInt(hex.slice(2 * at, 2 * at + 2), 16);
  return bytes;
}
