import fc from "fast-check";
import { expect, test } from "vitest";
import { hashText } from "../hash";
import { PackedSet } from "./packed-set";

test("holds what a Set holds", () => {
  const texts = fc.array(fc.string({ unit: "grapheme", minLength: 1 }), { size: "large" });
  fc.assert(
    fc.property(texts, texts, (added, others) => {
      const [packed, plain] = [new PackedSet(), new Set(added)];
      for (const text of added) packed.add(text);
      expect(packed.size).toBe(plain.size);
      expect([...added, ...others].filter((text) => packed.has(text) !== plain.has(text))).toEqual([]);
    }),
    { seed: 1, numRuns: 30 },
  );
});

test("tells apart two texts with one hash", () => {
  const seen = new Map<number, string>();
  let text = "";
  for (let count = 0; !seen.has(hashText((text = `${count.toString(36)}.example/${count}`))); count++) {
    seen.set(hashText(text), text);
  }
  const set = new PackedSet();
  set.add(text);
  expect([set.has(text), set.has(seen.get(hashText(text))!)]).toEqual([true, false]);
});
