import fc from "fast-check";
import { expect, it } from "vitest";
import { fieldHashes } from "./field-shapes";

const hashesOf = (text) => [...fieldHashes(text)].map(({ hashes }) => hashes);

it("hashes values of one shape alike, however they are escaped, and tells fields apart", () => {
  expect(hashesOf("/a?name=Ana+4")).toEqual(hashesOf("/b?name=L%E9o%207"));
  expect(hashesOf("/a?name=Ana")).not.toEqual(hashesOf("/a?city=Ana"));
  expect(hashesOf("/a?name=Ana")).not.toEqual(hashesOf("/a?name=An*"));
});

it("places no hash past the end of any text", () => {
  const texts = fc.string({ unit: fc.constantFrom(..."?&=%2fA é") });
  fc.assert(
    fc.property(texts, (text) => [...fieldHashes(text)].every(({ at }) => at <= text.length)),
    { seed: 1 },
  );
});
