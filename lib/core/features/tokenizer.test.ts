import { expect, it } from "vitest";
import { Tokenizer } from "./tokenizer";

const encode = (config, text) => [
  ...new Tokenizer({ characters: "abc", maxLength: 4, ngramSizes: [], buckets: 1, ...config }).encode([text]).ids
    .characters,
];

it("marks a text's start and end, pads behind it, and cuts its tail", () => {
  expect(encode({}, "aXb")).toEqual([2, 4, 1, 5, 3, 0, 0, 0]);
  expect(encode({}, "abcabc")).toEqual([2, 4, 5, 6, 4, 3, 0, 0]);
});

it("ignores letter case where asked", () => {
  expect(encode({ lowerCase: true }, "AbC")).toEqual(encode({}, "abc"));
});

it("at a fixed length, drops unknown characters, and pads and cuts at the front", () => {
  expect(encode({ fixedLength: true }, "a😀b")).toEqual([0, 0, 1, 2]);
  expect(encode({ fixedLength: true }, "abcabc")).toEqual([3, 1, 2, 3]);
});
