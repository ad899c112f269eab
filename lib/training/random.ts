import { finish, hashText } from "../core/hash";

/** A seeded stand-in for Math.random (SplitMix32). Each purpose gets a stream of its own. */
export function seededRandom(seed: number, purpose = ""): () => number {
  let state = hashText(purpose, seed);
  return () => finish((state = (state + 0x9e3779b9) | 0)) / 2 ** 32;
}

export function pick<T>(items: readonly T[], random: () => number): T {
  return items[Math.floor(random() * items.length)];
}

export function shuffled<T>(items: readonly T[], random: () => number): T[] {
  const result = [...items];
  for (let index = result.length - 1; index > 0; index--) {
    const other = Math.floor(random() * (index + 1));
    [result[index], result[other]] = [result[other], result[index]];
  }
  return result;
}

/** Repeats each group by the square root of its size, so that `pick` draws a large one more often, but not in proportion. */
export function lotsByRoot<T>(groups: Iterable<T[]>): T[][] {
  return [...groups].flatMap((group) => Array<T[]>(Math.ceil(Math.sqrt(group.length))).fill(group));
}
