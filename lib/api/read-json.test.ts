import fc from "fast-check";
import { expect, test } from "vitest";
import { MAX_JSON_DEPTH, MAX_JSON_VALUES } from "./limits";
import { checkJsonShape } from "./read-json";

const check = (text: string) => () => checkJsonShape(Buffer.from(text));
const nested = (depth: number, inner: string) => "[".repeat(depth) + inner + "]".repeat(depth);

test("only brackets outside strings count towards the depth", () => {
  const awkward = fc.string({ unit: fc.constantFrom(...'"\\[]{},é') });
  fc.assert(
    fc.property(awkward, (text) => {
      const string = JSON.stringify(text);
      expect(check(nested(MAX_JSON_DEPTH, string))).not.toThrow();
      expect(check(`[${string},${nested(MAX_JSON_DEPTH, "")}]`)).toThrow("nested over");
    }),
    { seed: 1 },
  );
});

test("too many values are refused, but commas in a string are no values", () => {
  const commas = "1,".repeat(MAX_JSON_VALUES + 1);
  expect(check(`[${commas}1]`)).toThrow("JSON values");
  expect(check(`"${commas}"`)).not.toThrow();
});
