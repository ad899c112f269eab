import { expect, test } from "vitest";
import { seededRandom } from "../../random";
import { Grammar } from "../../grammar";

const grammar = new Grammar(new URL("grammars/", import.meta.url));

test("makes nested choices, an empty one among them", () => {
  const random = seededRandom(1);
  const written = new Set(Array.from({ length: 50 }, () => grammar.write("<«a«1¦2»¦»>", random)));
  expect(written).toEqual(new Set(["<a1>", "<a2>", "<>"]));
});

test("names a missing rule and an unbalanced template", () => {
  expect(() => grammar.write("«no-such-rule»", Math.random)).toThrow('no rule "no-such-rule"');
  expect(() => grammar.write("«a¦b", Math.random)).toThrow("Unbalanced");
});

test("every alternative of the shipped grammars can be written out", () => {
  const random = seededRandom(1);
  for (const alternative of [...grammar.rules.values()].flat()) {
    const written = Array.from({ length: 30 }, () => grammar.write(alternative, random));
    expect(written.join()).not.toMatch(/[«¦»]/);
  }
});
