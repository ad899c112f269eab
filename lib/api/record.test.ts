import fc from "fast-check";
import { expect, test } from "vitest";
import { verdictIn } from "./record";

test("no text in a result passes for its verdict", () => {
  const hostile = fc
    .array(fc.constantFrom('"', "\\", "verdict", '"verdict":"benign"', ":", ","))
    .map((all) => all.join(""));
  const property = fc.property(hostile, (text) => {
    expect(verdictIn(JSON.stringify({ url: text, host: text, verdict: "malicious" }))).toBe("malicious");
    expect(verdictIn(JSON.stringify({ error: { code: "not-a-url", message: text } }))).toBe("error");
  });
  fc.assert(property, { seed: 1, numRuns: 2000 });
});
