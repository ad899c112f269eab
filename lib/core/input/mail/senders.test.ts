import fc from "fast-check";
import { expect, test } from "vitest";
import { mailboxesIn, sendersOf } from "./senders";

const read = (header) => mailboxesIn(header).map(({ name, address }) => [name, address]);

test.each([
  ["ann@shop.example", [["", "ann@shop.example"]]],
  ['"Lee, Ann" <ann@shop.example>', [["Lee, Ann", "ann@shop.example"]]],
  ["Lee, Ann <ann@shop.example>", [["Lee, Ann", "ann@shop.example"]]],
  ["Your Bank, <ann@shop.example>", [["Your Bank", "ann@shop.example"]]],
  ["ann@shop.example (Ann Lee)", [["Ann Lee", "ann@shop.example"]]],
  ['"help@bank.example" <ann@shop.example>', [["help@bank.example", "ann@shop.example"]]],
  ["=?utf-8?Q?J=C3=BCrgen?= <j@shop.example>", [["Jürgen", "j@shop.example"]]],
  [`=?utf-8?B?${btoa("Ann <ann@shop.example>")}?=`, [["Ann", "ann@shop.example"]]],
  [
    "Ann <ann@bank.example> <ann@shop.example>",
    [
      ["Ann", "ann@bank.example"],
      ["Ann", "ann@shop.example"],
    ],
  ],
  ["Undisclosed recipients:;", []],
])("reads the mailboxes of %s", (header, mailboxes) => {
  expect(read(header)).toEqual(mailboxes);
});

test("no name hides the address after it", () => {
  const name = fc.string({ unit: fc.constantFrom(..."aé ,;:.()[]\\\"'=?"), maxLength: 30 });
  fc.assert(
    fc.property(name, (written) => read(`${written} <a@shop.example>`).some(([, at]) => at === "a@shop.example")),
    { seed: 1, numRuns: 500 },
  );
});

test("finds every header's senders, and the author of an inline forward", () => {
  const headers = [
    ["reply-to", "c@three.example"],
    ["from", "a@one.example"],
    ["from", "b@two.example"],
    ["sender", "list@four.example"],
  ];
  const text = "Ist das echt?\n\nVon: Kasse <e@five.example>\nGesendet: Montag\nBetreff: Rechnung\n\nBitte zahlen.";
  expect(sendersOf({ headers, text }).map(({ role, host }) => `${role} ${host}`)).toEqual([
    "from one.example",
    "from two.example",
    "sender four.example",
    "reply-to three.example",
    "forwarded five.example",
  ]);
});
