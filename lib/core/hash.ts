// Bundles store what these functions return, so changing them needs a new bundle format.

/** One step of FNV-1a. */
export function mix(hash: number, code: number): number {
  return Math.imul(hash ^ code, 0x01000193);
}

/** MurmurHash3's finaliser, which spreads FNV's weak low bits. */
export function finish(hash: number): number {
  hash = Math.imul(hash ^ (hash >>> 16), 0x85ebca6b);
  hash = Math.imul(hash ^ (hash >>> 13), 0xc2b2ae35);
  return (hash ^ (hash >>> 16)) >>> 0;
}

export const HASH_START = 0x811c9dc5;

export function hashText(text: string, seed = 0, start = 0, end = text.length): number {
  let hash = mix(HASH_START, seed);
  for (let index = start; index < end; index++) hash = mix(hash, text.charCodeAt(index));
  return finish(hash);
}
